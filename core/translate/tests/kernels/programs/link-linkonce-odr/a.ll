; extensions: +SPV_KHR_linkonce_odr
; A linkonce_odr function and variable are defined in both modules and must become one of each.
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

declare spir_func i32 @bump_elsewhere(i32)

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %in.1 = getelementptr i32, ptr addrspace(1) %in, i64 1
  %a = load i32, ptr addrspace(1) %in.1, align 4
  %in.2 = getelementptr i32, ptr addrspace(1) %in, i64 2
  %b = load i32, ptr addrspace(1) %in.2, align 4
  %x = call spir_func i32 @bump(i32 %a)
  %y = call spir_func i32 @bump_elsewhere(i32 %b)
  %z = load i32, ptr addrspace(1) @total, align 4
  %out.0 = getelementptr i32, ptr addrspace(1) %out, i64 0
  store i32 %x, ptr addrspace(1) %out.0, align 4
  %out.1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %y, ptr addrspace(1) %out.1, align 4
  %out.2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %z, ptr addrspace(1) %out.2, align 4
  ret void
}
