; Blocking reads and writes have no result. Kernels without a name get one.
; extensions: +SPV_INTEL_blocking_pipes +SPV_ALTERA_blocking_pipes
declare i32 @__read_pipe_2_bl(target("spirv.Pipe", 0), ptr addrspace(4), i32, i32)
declare i32 @__write_pipe_2_bl(target("spirv.Pipe", 1), ptr addrspace(4), i32, i32)

define spir_kernel void @0(target("spirv.Pipe", 0) %pipe, ptr addrspace(1) %data) {
  %packet = addrspacecast ptr addrspace(1) %data to ptr addrspace(4)
  %status = call i32 @__read_pipe_2_bl(target("spirv.Pipe", 0) %pipe, ptr addrspace(4) %packet, i32 4, i32 4)
  ret void
}

define spir_kernel void @1(target("spirv.Pipe", 1) %pipe, ptr addrspace(1) %data) {
  %packet = addrspacecast ptr addrspace(1) %data to ptr addrspace(4)
  %status = call i32 @__write_pipe_2_bl(target("spirv.Pipe", 1) %pipe, ptr addrspace(4) %packet, i32 4, i32 4)
  ret void
}
