; 8- and 16-bit atomics leave the rest of their word alone.

@flag = internal addrspace(1) global i8 0

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x.at = getelementptr i32, ptr addrspace(1) %in, i64 5
  %x = load i32, ptr addrspace(1) %x.at, align 4
  %out.0 = getelementptr i32, ptr addrspace(1) %out, i64 0
  store i32 %x, ptr addrspace(1) %out.0, align 4
  %out.1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %x, ptr addrspace(1) %out.1, align 4
  %byte1 = getelementptr i8, ptr addrspace(1) %out, i64 1
  %byte3 = getelementptr i8, ptr addrspace(1) %out, i64 3
  %half1 = getelementptr i16, ptr addrspace(1) %out, i64 3
  %a = atomicrmw add ptr addrspace(1) %byte1, i8 200 monotonic
  %b = atomicrmw min ptr addrspace(1) %byte3, i8 -100 seq_cst
  %c = atomicrmw nand ptr addrspace(1) %half1, i16 4080 acq_rel
  %out.2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i8 %a, ptr addrspace(1) %out.2, align 4
  %out.3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  store i8 %b, ptr addrspace(1) %out.3, align 4
  %out.4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store i16 %c, ptr addrspace(1) %out.4, align 4
  %miss = cmpxchg ptr addrspace(1) %byte3, i8 1, i8 2 release acquire
  %seen = extractvalue { i8, i1 } %miss, 0
  %missed = extractvalue { i8, i1 } %miss, 1
  %hit = cmpxchg ptr addrspace(1) %byte3, i8 %seen, i8 77 monotonic monotonic
  %was.hit = extractvalue { i8, i1 } %hit, 1
  %flags = select i1 %missed, i32 1, i32 2
  %both = select i1 %was.hit, i32 %flags, i32 0
  %out.5 = getelementptr i32, ptr addrspace(1) %out, i64 5
  store i32 %both, ptr addrspace(1) %out.5, align 4
  store atomic i8 9, ptr addrspace(1) @flag release, align 1
  %old = atomicrmw uinc_wrap ptr addrspace(1) @flag, i8 20 monotonic
  %flag = load atomic i8, ptr addrspace(1) @flag acquire, align 1
  %out.6 = getelementptr i32, ptr addrspace(1) %out, i64 6
  store i8 %flag, ptr addrspace(1) %out.6, align 4
  ret void
}

; out: 4d6aaa4f fc9fe24f e2 73 736a 2 a
