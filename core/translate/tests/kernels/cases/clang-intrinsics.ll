; What clang's `__builtin_spirv_*` leave in a kernel, and the empty assembly of an optimisation barrier.
define spir_kernel void @k(<3 x float> %v, ptr addrspace(4) %any) {
  %global = call i64 @llvm.spv.thread.id.i64(i32 1)
  %local = call i64 @llvm.spv.thread.id.in.group.i64(i32 0)
  %size = call i32 @llvm.spv.subgroup.max.size()
  %length = call float @llvm.spv.length.v3f32(<3 x float> %v)
  %shared = call ptr addrspace(3) @llvm.spv.generic.cast.to.ptr.explicit.p3(ptr addrspace(4) %any)
  call void @llvm.spv.group.memory.barrier.with.group.sync()
  call void asm sideeffect "", "r,~{memory}"(i32 %size)
  ret void
}
