; Vulkan rejects this stride for a struct with a vector, so the buffer becomes words.
; shows: spirv
; out: 578366355 204
target triple = "spirv-unknown-vulkan1.3-compute"
%Buffer = type target("spirv.VulkanBuffer", [0 x i32], 12, 1)

%Item = type <{ <4 x float>, i32 }>
%Items = type target("spirv.VulkanBuffer", [0 x %Item], 12, 0)

define void @main() #0 {
  %items = call %Items @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %item = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Items %items, i32 2)
  %field = getelementptr %Item, ptr addrspace(11) %item, i32 0, i32 1
  %value = load i32, ptr addrspace(11) %field
  call void @put(i32 0, i32 %value)
  %count = call i32 @llvm.spv.resource.getdimensions.x(%Items %items)
  call void @put(i32 1, i32 %count)
  ret void
}

define internal void @put(i32 %index, i32 %value) {
  %out = call %Buffer @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %at = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Buffer %out, i32 %index)
  store i32 %value, ptr addrspace(11) %at
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
