; A whole object is one load and one store, a part goes by its members, and an unknown length loops.
; shows: memory-copies
; out: 16843009 16843009 1073741824 0
target triple = "spirv-unknown-vulkan1.3-compute"
%Buffer = type target("spirv.VulkanBuffer", [0 x i32], 12, 1)

%Item = type { i32, [2 x float] }
@initial = private constant %Item { i32 5, [2 x float] [float 1.0, float 2.0] }

define void @main() #0 {
  %item = alloca %Item
  %zero = call i32 @llvm.spv.thread.id(i32 0)
  call void @llvm.memcpy(ptr %item, ptr @initial, i64 12, i1 false)
  call void @llvm.memset(ptr %item, i8 1, i64 8, i1 false)
  %count = add i32 %zero, 3
  %bytes = shl i32 %count, 2
  %out = call %Buffer @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %at = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Buffer %out, i32 0)
  call void @llvm.memcpy(ptr addrspace(11) %at, ptr %item, i32 %bytes, i1 false)
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
