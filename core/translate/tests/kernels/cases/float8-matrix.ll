; extensions: +SPV_EXT_float8 +SPV_KHR_cooperative_matrix
%Halves = type target("spirv.CooperativeMatrixKHR", half, 3, 16, 16, 2)
%Bytes = type target("spirv.CooperativeMatrixKHR", i8, 3, 16, 16, 2)
declare %Bytes @__builtin_spirv_ConvertFP16ToE5M2EXT(%Halves)

define %Bytes @narrow(%Halves %matrix) {
  %bytes = call %Bytes @__builtin_spirv_ConvertFP16ToE5M2EXT(%Halves %matrix)
  ret %Bytes %bytes
}
