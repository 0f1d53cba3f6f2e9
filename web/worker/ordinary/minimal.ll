; What people type or reduce a case to: no triple, no attributes, no metadata, and blocks without names.
define spir_kernel void @empty() {
  ret void
}

define spir_kernel void @increment(ptr addrspace(1) %at) {
  %old = load i32, ptr addrspace(1) %at
  %new = add i32 %old, 1
  store i32 %new, ptr addrspace(1) %at
  ret void
}
