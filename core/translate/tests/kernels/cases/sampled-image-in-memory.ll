; A sampled image that is stored, chosen or passed travels as its image and its sampler.
%Image = type target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0)
%Sampled = type target("spirv.SampledImage", void, 1, 0, 0, 0, 0, 0, 0)
declare %Sampled @_Z20__spirv_SampledImage(%Image, target("spirv.Sampler"))
declare <4 x float> @_Z38__spirv_ImageSampleExplicitLod_Rfloat4(%Sampled, <2 x float>, i32, float)

define internal <4 x float> @sample(%Sampled %sampled) {
  %texel = call <4 x float> @_Z38__spirv_ImageSampleExplicitLod_Rfloat4(%Sampled %sampled, <2 x float> zeroinitializer, i32 2, float 0.0)
  ret <4 x float> %texel
}

define spir_kernel void @k(%Image %a, %Image %b, target("spirv.Sampler") %sampler, i32 %which, ptr addrspace(1) %out) {
  %slot = alloca %Sampled
  %generic = addrspacecast ptr %slot to ptr addrspace(4)
  %first = call %Sampled @_Z20__spirv_SampledImage(%Image %a, target("spirv.Sampler") %sampler)
  %second = call %Sampled @_Z20__spirv_SampledImage(%Image %b, target("spirv.Sampler") %sampler)
  %is.first = icmp eq i32 %which, 0
  %chosen = select i1 %is.first, %Sampled %first, %Sampled %second
  store %Sampled %chosen, ptr addrspace(4) %generic
  %loaded = load %Sampled, ptr addrspace(4) %generic
  %texel = call <4 x float> @sample(%Sampled %loaded)
  store <4 x float> %texel, ptr addrspace(1) %out
  ret void
}
