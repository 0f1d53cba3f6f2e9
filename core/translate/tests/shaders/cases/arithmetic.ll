; A remainder of a negative number, reductions of long vectors, and a built-in input that a variable
; and an intrinsic both read.
; shows: spirv
; out: 0 -2 16 1
target triple = "spirv-unknown-vulkan1.3-compute"
%Buffer = type target("spirv.VulkanBuffer", [0 x i32], 12, 1)
@id = external addrspace(7) constant <3 x i32>, !spirv.Decorations !{!{i32 11, i32 28}}

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %buffer = call %Buffer @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %out = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Buffer %buffer, i32 0)
  %zero = call i32 @llvm.spv.thread.id(i32 0)
  %again = load i32, ptr addrspace(7) @id
  %negative = sub i32 %again, 7
  %remainder = srem i32 %negative, 5
  %long = insertelement <5 x i32> splat (i32 2), i32 %zero, i32 4
  %dot = call i32 @llvm.spv.udot(<5 x i32> %long, <5 x i32> %long)
  %any = call i1 @llvm.spv.any(<5 x i32> %long)
  %all = call i1 @llvm.spv.all(<5 x i32> %long)
  %some = xor i1 %any, %all
  %word = zext i1 %some to i32
  %out.1 = getelementptr i32, ptr addrspace(11) %out, i32 1
  store i32 %remainder, ptr addrspace(11) %out.1
  %out.2 = getelementptr i32, ptr addrspace(11) %out, i32 2
  store i32 %dot, ptr addrspace(11) %out.2
  %out.3 = getelementptr i32, ptr addrspace(11) %out, i32 3
  store i32 %word, ptr addrspace(11) %out.3
  ret void
}
