; Rotates a buffer in place: each invocation takes its neighbour's value.
target triple = "spirv64-unknown-unknown"

define spir_kernel void @rotate(ptr addrspace(1) %data) {
  %id = call spir_func i64 @_Z12get_local_idj(i32 0)
  %size = call spir_func i64 @_Z14get_local_sizej(i32 0)
  %next = add i64 %id, 1
  %neighbour = urem i64 %next, %size
  %from = getelementptr i32, ptr addrspace(1) %data, i64 %neighbour
  %value = load i32, ptr addrspace(1) %from, align 4
  ; call spir_func void @_Z7barrierj(i32 2)
  %to = getelementptr i32, ptr addrspace(1) %data, i64 %id
  store i32 %value, ptr addrspace(1) %to, align 4
  ret void
}

declare spir_func i64 @_Z12get_local_idj(i32)
declare spir_func i64 @_Z14get_local_sizej(i32)
declare spir_func void @_Z7barrierj(i32) convergent
