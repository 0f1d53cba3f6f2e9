; Implicit bindings fill the gaps in their turn. An unused counter takes none.
; shows: bindings spirv
target triple = "spirv-unknown-vulkan1.3-compute"
%Buffer = type target("spirv.VulkanBuffer", [0 x i32], 12, 1)

%Counter = type target("spirv.VulkanBuffer", i32, 12, 1)
@name = private constant [6 x i8] c"Queue\00"

define void @main() #0 {
  %fixed = call %Buffer @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %unused = call %Counter @llvm.spv.resource.counterhandlefromimplicitbinding(%Buffer %fixed, i32 0, i32 0)
  %queue = call %Buffer @llvm.spv.resource.handlefromimplicitbinding(i32 1, i32 0, i32 1, i32 0, ptr @name)
  %counter = call %Counter @llvm.spv.resource.counterhandlefromimplicitbinding(%Buffer %queue, i32 2, i32 0)
  %index = call i32 @llvm.spv.resource.updatecounter(%Counter %counter, i8 -1)
  %length = call i32 @llvm.spv.resource.getdimensions.x(%Buffer %fixed)
  %at = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Buffer %queue, i32 %index)
  store i32 %length, ptr addrspace(11) %at
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
