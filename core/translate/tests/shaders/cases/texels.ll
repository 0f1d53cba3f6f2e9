; A store to part of a texel reads it first. The index of the descriptor is not uniform.
; shows: texels spirv
target triple = "spirv-unknown-vulkan1.3-compute"

%Pairs = type target("spirv.Image", float, 5, 2, 0, 0, 2, 6)
%Levels = type target("spirv.SignedImage", i32, 5, 2, 0, 0, 1, 0)

define void @main() #0 {
  %id = call i32 @llvm.spv.thread.id(i32 0)
  %which = call i32 @llvm.spv.resource.nonuniformindex(i32 %id)
  %pairs = call %Pairs @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 -1, i32 %which, ptr null)
  %levels = call %Levels @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %source = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Levels %levels, i32 %id)
  %level = load float, ptr addrspace(11) %source
  %pair = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Pairs %pairs, i32 %id)
  store <2 x float> <float 1.0, float 2.0>, ptr addrspace(11) %pair
  %second = getelementptr i8, ptr addrspace(11) %pair, i64 4
  store float %level, ptr addrspace(11) %second
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
