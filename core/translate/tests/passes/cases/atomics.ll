; extensions: +SPV_EXT_shader_atomic_float_add

define float @floats(ptr addrspace(1) %p, float %x) {
  %native = atomicrmw fadd ptr addrspace(1) %p, float %x monotonic
  %looped = atomicrmw volatile fmax ptr addrspace(1) %p, float 1.0 syncscope("workgroup") acq_rel
  ret float %looped
}

define i8 @bytes(ptr addrspace(1) %p) {
  %old = atomicrmw add ptr addrspace(1) %p, i8 1 seq_cst
  %aligned = load atomic i8, ptr addrspace(1) %p acquire, align 4
  ret i8 %aligned
}
