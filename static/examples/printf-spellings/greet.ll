target triple = "spir64-unknown-unknown"

@format = internal addrspace(2) constant [8 x i8] c"way %d\0A\00"

define spir_kernel void @greet() {
entry:
  ; As C spells it
  %plain = call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @format, i32 1)
  ; Mangled, as an overload
  %mangled = call spir_func i32 (ptr addrspace(2), ...) @_Z6printfPU3AS2Kcz(ptr addrspace(2) @format, i32 2)
  ; In "SPIR-V friendly" IR
  %friendly = call spir_func i32 (ptr addrspace(2), ...) @_Z18__spirv_ocl_printfPU3AS2Kcz(ptr addrspace(2) @format, i32 3)
  ret void
}

declare spir_func i32 @printf(ptr addrspace(2), ...)
declare spir_func i32 @_Z6printfPU3AS2Kcz(ptr addrspace(2), ...)
declare spir_func i32 @_Z18__spirv_ocl_printfPU3AS2Kcz(ptr addrspace(2), ...)
