; Defines the function that kernel.ll only declares.
target triple = "spir64-unknown-unknown"

define spir_func float @soften(float %x) {
entry:
  %size = call float @llvm.fabs.f32(float %x)
  %scale = fadd float %size, 1.0
  %soft = fdiv float %x, %scale
  ret float %soft
}

declare float @llvm.fabs.f32(float)
