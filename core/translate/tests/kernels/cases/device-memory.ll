; extensions: +SPV_INTEL_usm_storage_classes
declare i32 @_Z10atomic_addPU3AS5Vii(ptr addrspace(5), i32)
declare <4 x float> @_Z6vload4mPU3AS6Kf(i64, ptr addrspace(6))

define spir_func void @f(ptr addrspace(5) %device, ptr addrspace(6) %host) {
  %old = atomicrmw xchg ptr addrspace(5) %device, i32 1 monotonic
  %sum = call i32 @_Z10atomic_addPU3AS5Vii(ptr addrspace(5) %device, i32 1)
  %row = call <4 x float> @_Z6vload4mPU3AS6Kf(i64 0, ptr addrspace(6) %host)
  ret void
}
