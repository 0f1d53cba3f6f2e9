; extensions: +SPV_EXT_float8 +SPV_KHR_fma +SPV_INTEL_subgroup_buffer_prefetch
declare <2 x i8> @_Z43__builtin_spirv_ClampConvertFP16ToE4M3INTELDv2_Dh(<2 x half>)
declare half @_Z36__builtin_spirv_ConvertE5M2ToFP16EXTc(i8)
declare void @_Z34intel_sub_group_block_prefetch_us4PU3AS1Kt(ptr addrspace(1))

define spir_kernel void @k(<2 x half> %pair, i8 %byte, ptr addrspace(1) %data) {
  %narrow = call <2 x i8> @_Z43__builtin_spirv_ClampConvertFP16ToE4M3INTELDv2_Dh(<2 x half> %pair)
  %wide = call half @_Z36__builtin_spirv_ConvertE5M2ToFP16EXTc(i8 %byte)
  %fused = call half @llvm.fma.f16(half %wide, half %wide, half %wide)
  call void @_Z34intel_sub_group_block_prefetch_us4PU3AS1Kt(ptr addrspace(1) %data)
  ret void
}
