; LLVM's pointers have no pointee, but SPIR-V's do. This one is used as two.
target triple = "spir64-unknown-unknown"

define spir_kernel void @exponent(ptr addrspace(1) %slot) {
entry:
  %value = load float, ptr addrspace(1) %slot
  %bits = bitcast float %value to i32
  %field = lshr i32 %bits, 23
  store i32 %field, ptr addrspace(1) %slot
  ret void
}
