; extensions: +SPV_KHR_linkonce_odr
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

$bump = comdat any
@total = linkonce_odr addrspace(1) global i32 40, align 4

define linkonce_odr spir_func i32 @bump(i32 %x) comdat {
  %old = load i32, ptr addrspace(1) @total, align 4
  %new = add i32 %old, %x
  store i32 %new, ptr addrspace(1) @total, align 4
  ret i32 %new
}

define spir_func i32 @bump_elsewhere(i32 %x) {
  %r = call spir_func i32 @bump(i32 %x)
  ret i32 %r
}
