; Atomic operations that need a compare-exchange loop.

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x.at = getelementptr i32, ptr addrspace(1) %in, i64 4
  %x = load i32, ptr addrspace(1) %x.at, align 4
  %out.0 = getelementptr i32, ptr addrspace(1) %out, i64 0
  store i32 %x, ptr addrspace(1) %out.0, align 4
  %out.1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 3, ptr addrspace(1) %out.1, align 4
  %out.2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store float 1.5, ptr addrspace(1) %out.2, align 4
  %out.3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  store float -0.0, ptr addrspace(1) %out.3, align 4
  %out.4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store i64 5, ptr addrspace(1) %out.4, align 4
  %out.6 = getelementptr i32, ptr addrspace(1) %out, i64 6
  store <2 x half> <half 1.0, half -2.0>, ptr addrspace(1) %out.6, align 4
  %out.8 = getelementptr i32, ptr addrspace(1) %out, i64 8
  store double 0.25, ptr addrspace(1) %out.8, align 4
  %a = atomicrmw usub_cond ptr addrspace(1) %out.0, i32 -1 monotonic
  %b = atomicrmw usub_sat ptr addrspace(1) %out.1, i32 7 monotonic
  %c = atomicrmw fsub ptr addrspace(1) %out.2, float 4.0 seq_cst
  %d = atomicrmw fmaximum ptr addrspace(1) %out.3, float 0.0 monotonic
  %e = atomicrmw udec_wrap ptr addrspace(1) %out.4, i64 3 monotonic
  %f = atomicrmw fadd ptr addrspace(1) %out.6, <2 x half> <half 0.5, half 8.0> monotonic
  %g = atomicrmw fmin ptr addrspace(1) %out.8, double -3.0 monotonic
  %out.10 = getelementptr i32, ptr addrspace(1) %out, i64 10
  store i32 %b, ptr addrspace(1) %out.10, align 4
  %out.11 = getelementptr i32, ptr addrspace(1) %out, i64 11
  store float %c, ptr addrspace(1) %out.11, align 4
  %out.12 = getelementptr i32, ptr addrspace(1) %out, i64 12
  store float %d, ptr addrspace(1) %out.12, align 4
  %out.13 = getelementptr i32, ptr addrspace(1) %out, i64 13
  store <2 x half> %f, ptr addrspace(1) %out.13, align 4
  %out.14 = getelementptr i32, ptr addrspace(1) %out, i64 14
  store double %g, ptr addrspace(1) %out.14, align 4
  ret void
}

; out: e3779b15 0 c0200000 0 3 0 46003e00 0
; out: 0 c0080000 3 3fc00000 80000000 c0003c00 0 3fd00000
