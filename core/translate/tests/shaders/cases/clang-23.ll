; Resources that are bound to tokens, a `float3` of 12 bytes, and what invocations do together.
; shows: resource-tokens spirv
; out: 1 7 7 0 1 0 1 15360 0 1065353216
target datalayout = "e-ve-i64:64-n8:16:32:64-G10"
target triple = "spirv-unknown-vulkan1.3-compute"
%Buffer = type target("spirv.VulkanBuffer", [0 x <3 x i32>], 12, 1)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %token = call token @llvm.experimental.convergence.entry()
  %buffer = call %Buffer @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %out = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Buffer %buffer, i32 0) [ "convergencectrl"(token %token) ]
  %equal = call <2 x i1> @llvm.spv.wave.all.equal.v2i1(<2 x i1> <i1 false, i1 true>)
  %first = extractelement <2 x i1> %equal, i32 0
  %0 = zext i1 %first to i32
  %1 = call i32 @llvm.spv.wave.product.i32(i32 7)
  %2 = call i32 @llvm.spv.wave.reduce.xor.i32(i32 7)
  %3 = call i32 @llvm.spv.wave.prefix.sum.i32(i32 7)
  %4 = call i32 @llvm.spv.wave.prefix.product.i32(i32 7)
  %5 = call i32 @llvm.spv.subgroup.prefix.bit.count(i1 true)
  %ballot = call <4 x i32> @llvm.spv.subgroup.ballot(i1 true)
  %6 = extractelement <4 x i32> %ballot, i32 0
  %7 = call i32 @llvm.spv.packhalf2x16.i32.v2f32(<2 x float> <float 1.0, float 0.0>)
  %unused = call i32 @llvm.spv.quad.read.across.y.i32(i32 7)
  %out.0 = getelementptr i32, ptr addrspace(11) %out, i32 0
  store i32 %0, ptr addrspace(11) %out.0
  %out.1 = getelementptr i32, ptr addrspace(11) %out, i32 1
  store i32 %1, ptr addrspace(11) %out.1
  %out.2 = getelementptr i32, ptr addrspace(11) %out, i32 2
  store i32 %2, ptr addrspace(11) %out.2
  %out.3 = getelementptr i32, ptr addrspace(11) %out, i32 3
  store i32 %3, ptr addrspace(11) %out.3
  %out.4 = getelementptr i32, ptr addrspace(11) %out, i32 4
  store i32 %4, ptr addrspace(11) %out.4
  %out.5 = getelementptr i32, ptr addrspace(11) %out, i32 5
  store i32 %5, ptr addrspace(11) %out.5
  %out.6 = getelementptr i32, ptr addrspace(11) %out, i32 6
  store i32 %6, ptr addrspace(11) %out.6
  %out.7 = getelementptr i32, ptr addrspace(11) %out, i32 7
  store i32 %7, ptr addrspace(11) %out.7
  call void @llvm.spv.device.memory.barrier()
  call void @llvm.spv.all.memory.barrier.with.group.sync()
  %row = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Buffer %buffer, i32 3) [ "convergencectrl"(token %token) ]
  store float f0x3F800000, ptr addrspace(11) %row
  ret void
}
