; out[i] = in[i] > 2 ? -1.0 : 0.0. As a signed number, the i1 `true` is -1.
target triple = "spirv64-unknown-unknown"

define spir_kernel void @mask(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %from = getelementptr i32, ptr addrspace(1) %in, i64 %id
  %value = load i32, ptr addrspace(1) %from, align 4
  %large = icmp ugt i32 %value, 2
  %mask = sitofp i1 %large to float
  %to = getelementptr float, ptr addrspace(1) %out, i64 %id
  store float %mask, ptr addrspace(1) %to, align 4
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
