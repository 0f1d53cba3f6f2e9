; From SPIR-V 1.4 on, an entry point lists every global variable that it uses,
; those that the translator adds included.
target triple = "spir64-unknown-unknown"

@primes = internal addrspace(2) constant [3 x i32] [i32 2, i32 3, i32 5]

define spir_kernel void @lookup(ptr addrspace(1) %out, i32 %index) {
entry:
  %table = alloca [8 x i32]
  call void @llvm.memset.p0.i64(ptr %table, i8 0, i64 32, i1 false)
  call void @llvm.memcpy.p0.p2.i64(ptr %table, ptr addrspace(2) @primes, i64 12, i1 false)
  %at = getelementptr [8 x i32], ptr %table, i32 0, i32 %index
  %found = load i32, ptr %at
  store i32 %found, ptr addrspace(1) %out
  ret void
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @llvm.memcpy.p0.p2.i64(ptr, ptr addrspace(2), i64, i1)
