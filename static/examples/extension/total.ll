; RUN: llvm-spirv %s --spirv-ext=+SPV_EXT_shader_atomic_float_add -o %t.spv
target triple = "spir64-unknown-unknown"

define spir_kernel void @accumulate(ptr addrspace(1) %total, float %amount) {
entry:
  %before = atomicrmw fadd ptr addrspace(1) %total, float %amount monotonic
  ret void
}
