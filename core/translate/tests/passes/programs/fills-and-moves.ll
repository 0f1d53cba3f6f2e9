; Fills of each size, and moves that overlap in both directions.

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %k.at = getelementptr i32, ptr addrspace(1) %in, i64 0
  %k = load i32, ptr addrspace(1) %k.at, align 4
  %big = alloca [6000 x i8], align 4
  %n = add i32 %k, 20
  %byte = trunc i32 %n to i8
  call void @llvm.memset.p0.i64(ptr %big, i8 1, i64 6000, i1 false)
  call void @llvm.memset.p0.i64(ptr %big, i8 0, i64 100, i1 false)
  call void @llvm.memset.inline.p0.i64(ptr %big, i8 -86, i64 7, i1 true)
  call void @llvm.memset.p0.i32(ptr %big, i8 %byte, i32 %k, i1 false)
  %later = getelementptr i8, ptr %big, i64 3
  call void @llvm.memmove.p0.p0.i64(ptr %later, ptr %big, i64 5000, i1 false)
  call void @llvm.memmove.p1.p0.i32(ptr addrspace(1) %out, ptr %big, i32 108, i1 false)
  %tail = getelementptr i32, ptr addrspace(1) %out, i64 28
  call void @llvm.memcpy.p1.p1.i24(ptr addrspace(1) %tail, ptr addrspace(1) %in, i24 32, i1 false)
  %inner = getelementptr i8, ptr addrspace(1) %tail, i64 5
  %generic = addrspacecast ptr addrspace(1) %inner to ptr addrspace(4)
  call void @llvm.memmove.p1.p4.i32(ptr addrspace(1) %tail, ptr addrspace(4) %generic, i32 %n, i1 false)
  call void @llvm.memmove.p1.p1.i32(ptr addrspace(1) %inner, ptr addrspace(1) %tail, i32 9, i1 false)
  %patterned = getelementptr i32, ptr addrspace(1) %out, i64 36
  %count = add i32 %k, 2
  call void @llvm.experimental.memset.pattern.p1.i48.i32(ptr addrspace(1) align 4 %patterned, i48 -2, i32 %count, i1 false)
  ret void
}

; out: 15aaaa15 aaaaaaaa aaaa 0 0 0 0 0
; out: 0 0 0 0 0 0 0 0
; out: 0 0 0 0 0 0 0 0
; out: 0 1000000 1010101 0 c79e3779 9e3779e6 78dde6c7 4fe3473d
; out: eb736ae2 736ae21c 3fcd1ceb 489e4ae9 fffffffe ffff fffffffe ffff
; out: fffffffe ffff
