; Address space 3 is a work-group's memory for both OpenCL and Vulkan,
; so this function suits either target.
target triple = "spir64-unknown-unknown"

@phase = internal addrspace(3) global float poison

define spir_kernel void @main() #0 {
entry:
  store float 0.5, ptr addrspace(3) @phase
  %angle = load float, ptr addrspace(3) @phase
  %height = call float @llvm.sin.f32(float %angle)
  store float %height, ptr addrspace(3) @phase
  ret void
}

declare float @llvm.sin.f32(float)

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
