; Members are packed as clang means them, while its addresses give a `float3` 16 bytes.
; shows: constant-buffers spirv
; out: 3359147189 3816266517
target triple = "spirv-unknown-vulkan1.3-compute"
%Buffer = type target("spirv.VulkanBuffer", [0 x i32], 12, 1)

%Light = type <{ <3 x float>, i32 }>
%Layout = type <{ <{ [1 x <{ i32, target("spirv.Padding", 12) }>], i32 }>, target("spirv.Padding", 12), %Light }>
%Settings = type target("spirv.VulkanBuffer", %Layout, 2, 0)
@settings = global %Settings poison
@list = external addrspace(12) global <{ [1 x <{ i32, target("spirv.Padding", 12) }>], i32 }>
@light = external addrspace(12) global %Light

define void @main() #0 {
  %handle = call %Settings @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  store %Settings %handle, ptr @settings
  %zero = call i32 @llvm.spv.thread.id(i32 0)
  %one = add i32 %zero, 1
  %power = load i32, ptr addrspace(12) getelementptr (i8, ptr addrspace(12) @light, i64 16)
  call void @put(i32 0, i32 %power)
  %element = getelementptr <{ i32, target("spirv.Padding", 12) }>, ptr addrspace(12) @list, i32 %one
  %item = load i32, ptr addrspace(12) %element
  call void @put(i32 1, i32 %item)
  ret void
}

!hlsl.cbs = !{!0}
!0 = !{ptr @settings, ptr addrspace(12) @list, ptr addrspace(12) @light}

define internal void @put(i32 %index, i32 %value) {
  %out = call %Buffer @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %at = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Buffer %out, i32 %index)
  store i32 %value, ptr addrspace(11) %at
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
