; Edit either unit: the other panes follow.
; Point at a line to see what it became.
target triple = "spir64-unknown-unknown"

declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func float @soften(float)

define spir_kernel void @map(ptr addrspace(1) %data) {
entry:
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %at = getelementptr float, ptr addrspace(1) %data, i64 %id
  %old = load float, ptr addrspace(1) %at
  %new = call spir_func float @soften(float %old)
  store float %new, ptr addrspace(1) %at
  ret void
}
