; Halves a signed 24-bit audio sample, which takes three bytes in memory.
target triple = "spir64-unknown-unknown"

define spir_kernel void @halve(ptr addrspace(1) %at) {
entry:
  %sample = load i24, ptr addrspace(1) %at, align 1
  %half = ashr i24 %sample, 1
  store i24 %half, ptr addrspace(1) %at, align 1
  ret void
}
