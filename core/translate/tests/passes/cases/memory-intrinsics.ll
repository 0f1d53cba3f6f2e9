define void @fill(ptr addrspace(1) %p, i8 %byte, i32 %n) {
  call void @llvm.memset.p1.i64(ptr addrspace(1) align 4 %p, i8 0, i64 12, i1 false)
  call void @llvm.memset.p1.i64(ptr addrspace(1) align 4 %p, i8 65, i64 8, i1 false)
  call void @llvm.memset.p1.i64(ptr addrspace(1) %p, i8 7, i64 4000000000, i1 false)
  call void @llvm.memset.p1.i32(ptr addrspace(1) %p, i8 %byte, i32 %n, i1 false)
  ret void
}

define void @move(ptr addrspace(1) %p, ptr addrspace(1) %q, ptr %private, i64 %n) {
  call void @llvm.memcpy.p1.p1.i64(ptr addrspace(1) %p, ptr addrspace(1) %q, i64 0, i1 false)
  call void @llvm.memmove.p1.p0.i64(ptr addrspace(1) %p, ptr %private, i64 %n, i1 false)
  call void @llvm.memmove.p1.p1.i64(ptr addrspace(1) %p, ptr addrspace(1) %q, i64 24, i1 false)
  call void @llvm.memmove.p1.p1.i64(ptr addrspace(1) %p, ptr addrspace(1) %q, i64 %n, i1 true)
  ret void
}
