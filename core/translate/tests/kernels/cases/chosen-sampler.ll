; LLVM merges the sampler initialisers of two branches into one call.
declare target("spirv.Sampler") @__translate_sampler_initializer(i32)
declare void @use(target("spirv.Sampler"))

define void @choose(i1 %smooth) {
  %literal = select i1 %smooth, i32 36, i32 20
  %sampler = call target("spirv.Sampler") @__translate_sampler_initializer(i32 %literal)
  call void @use(target("spirv.Sampler") %sampler)
  ret void
}
