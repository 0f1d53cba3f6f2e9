; A push onto a list must not write to the node once it is published. The kernel is another GPU's.
declare i1 @_Z30atomic_compare_exchange_strongPU3AS4VU7_AtomiciPU3AS4ii(ptr addrspace(4), ptr addrspace(4), i32)

define ptx_kernel void @push(ptr addrspace(1) %head, ptr addrspace(1) %next, i32 %node) {
  %object = addrspacecast ptr addrspace(1) %head to ptr addrspace(4)
  %expected = addrspacecast ptr addrspace(1) %next to ptr addrspace(4)
  %done = call i1 @_Z30atomic_compare_exchange_strongPU3AS4VU7_AtomiciPU3AS4ii(ptr addrspace(4) %object, ptr addrspace(4) %expected, i32 %node)
  ret void
}
