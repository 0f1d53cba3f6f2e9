; A sampled image is made again in the block that uses it.
declare target("spirv.SampledImage", void,1,0,0,0,0,0,0) @_Z20__spirv_SampledImage(target("spirv.Image", void,1,0,0,0,0,0,0), target("spirv.Sampler"))
declare <4 x float> @_Z38__spirv_ImageSampleExplicitLod_Rfloat4(target("spirv.SampledImage", void,1,0,0,0,0,0,0), <2 x float>, i32, float)

define spir_kernel void @k(target("spirv.Image", void,1,0,0,0,0,0,0) %i, target("spirv.Sampler") %s, ptr addrspace(1) %o) {
  %si = call target("spirv.SampledImage", void,1,0,0,0,0,0,0) @_Z20__spirv_SampledImage(target("spirv.Image", void,1,0,0,0,0,0,0) %i, target("spirv.Sampler") %s)
  br label %n
n:
  %t = call <4 x float> @_Z38__spirv_ImageSampleExplicitLod_Rfloat4(target("spirv.SampledImage", void,1,0,0,0,0,0,0) %si, <2 x float> zeroinitializer, i32 2, float 0.0)
  store <4 x float> %t, ptr addrspace(1) %o
  ret void
}
