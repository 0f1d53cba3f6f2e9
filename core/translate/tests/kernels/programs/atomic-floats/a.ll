; invocations: 16
; clang 22's output for source.cl at -O1, without attribute groups and most metadata.
target triple = "spir64"

define spir_kernel void @test(ptr addrspace(1) align 4 %0, ptr addrspace(1) readnone align 4 captures(none) %1) {
  %3 = alloca float, align 4
  %4 = tail call spir_func i64 @_Z13get_global_idj(i32 0)
  %5 = trunc i64 %4 to i32
  %6 = shl i32 %5, 3
  %7 = zext i32 %6 to i64
  %8 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %7
  %9 = addrspacecast ptr addrspace(1) %8 to ptr addrspace(4)
  %10 = uitofp i32 %5 to float
  tail call spir_func void @_Z12atomic_storePU3AS4VU7_Atomicff(ptr addrspace(4) %9, float %10)
  call void @llvm.lifetime.start.p0(ptr nonnull %3)
  %11 = and i32 %5, 1
  %12 = icmp eq i32 %11, 0
  %13 = select i1 %12, i32 99, i32 %5
  %14 = uitofp i32 %13 to float
  store float %14, ptr %3, align 4
  %15 = addrspacecast ptr %3 to ptr addrspace(4)
  %16 = call spir_func zeroext i1 @_Z30atomic_compare_exchange_strongPU3AS4VU7_AtomicfPU3AS4ff(ptr addrspace(4) %9, ptr addrspace(4) %15, float 2.500000e+00)
  %17 = zext i1 %16 to i32
  %18 = getelementptr inbounds nuw i8, ptr addrspace(1) %8, i64 4
  store i32 %17, ptr addrspace(1) %18, align 4
  %19 = load i32, ptr %3, align 4
  %20 = getelementptr inbounds nuw i8, ptr addrspace(1) %8, i64 8
  store i32 %19, ptr addrspace(1) %20, align 4
  %21 = call spir_func float @_Z15atomic_exchangePU3AS4VU7_Atomicff(ptr addrspace(4) %9, float -1.000000e+00)
  %22 = call spir_func float @_Z11atomic_loadPU3AS4VU7_Atomicf(ptr addrspace(4) %9)
  %23 = fadd float %21, %22
  %24 = getelementptr inbounds nuw i8, ptr addrspace(1) %8, i64 12
  store float %23, ptr addrspace(1) %24, align 4
  %25 = getelementptr inbounds nuw i8, ptr addrspace(1) %8, i64 16
  %26 = call spir_func float @_Z11atomic_xchgPU3AS1Vff(ptr addrspace(1) nonnull %25, float 4.000000e+00)
  %27 = getelementptr inbounds nuw i8, ptr addrspace(1) %8, i64 20
  store float %26, ptr addrspace(1) %27, align 4
  call void @llvm.lifetime.end.p0(ptr nonnull %3)
  ret void
}

define spir_func void @__clang_ocl_kern_imp_test(ptr addrspace(1) align 4 %0, ptr addrspace(1) readnone align 4 captures(none) %1) {
  %3 = alloca float, align 4
  %4 = tail call spir_func i64 @_Z13get_global_idj(i32 0)
  %5 = trunc i64 %4 to i32
  %6 = shl i32 %5, 3
  %7 = zext i32 %6 to i64
  %8 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %7
  %9 = addrspacecast ptr addrspace(1) %8 to ptr addrspace(4)
  %10 = uitofp i32 %5 to float
  tail call spir_func void @_Z12atomic_storePU3AS4VU7_Atomicff(ptr addrspace(4) %9, float %10)
  call void @llvm.lifetime.start.p0(ptr nonnull %3)
  %11 = and i32 %5, 1
  %12 = icmp eq i32 %11, 0
  %13 = select i1 %12, i32 99, i32 %5
  %14 = uitofp i32 %13 to float
  store float %14, ptr %3, align 4
  %15 = addrspacecast ptr %3 to ptr addrspace(4)
  %16 = call spir_func zeroext i1 @_Z30atomic_compare_exchange_strongPU3AS4VU7_AtomicfPU3AS4ff(ptr addrspace(4) %9, ptr addrspace(4) %15, float 2.500000e+00)
  %17 = zext i1 %16 to i32
  %18 = getelementptr inbounds nuw i8, ptr addrspace(1) %8, i64 4
  store i32 %17, ptr addrspace(1) %18, align 4
  %19 = load i32, ptr %3, align 4
  %20 = getelementptr inbounds nuw i8, ptr addrspace(1) %8, i64 8
  store i32 %19, ptr addrspace(1) %20, align 4
  %21 = call spir_func float @_Z15atomic_exchangePU3AS4VU7_Atomicff(ptr addrspace(4) %9, float -1.000000e+00)
  %22 = call spir_func float @_Z11atomic_loadPU3AS4VU7_Atomicf(ptr addrspace(4) %9)
  %23 = fadd float %21, %22
  %24 = getelementptr inbounds nuw i8, ptr addrspace(1) %8, i64 12
  store float %23, ptr addrspace(1) %24, align 4
  %25 = getelementptr inbounds nuw i8, ptr addrspace(1) %8, i64 16
  %26 = call spir_func float @_Z11atomic_xchgPU3AS1Vff(ptr addrspace(1) nonnull %25, float 4.000000e+00)
  %27 = getelementptr inbounds nuw i8, ptr addrspace(1) %8, i64 20
  store float %26, ptr addrspace(1) %27, align 4
  call void @llvm.lifetime.end.p0(ptr nonnull %3)
  ret void
}

declare void @llvm.lifetime.start.p0(ptr captures(none))

declare spir_func i64 @_Z13get_global_idj(i32)

declare spir_func void @_Z12atomic_storePU3AS4VU7_Atomicff(ptr addrspace(4), float)

declare spir_func zeroext i1 @_Z30atomic_compare_exchange_strongPU3AS4VU7_AtomicfPU3AS4ff(ptr addrspace(4), ptr addrspace(4), float)

declare spir_func float @_Z15atomic_exchangePU3AS4VU7_Atomicff(ptr addrspace(4), float)

declare spir_func float @_Z11atomic_loadPU3AS4VU7_Atomicf(ptr addrspace(4))

declare spir_func float @_Z11atomic_xchgPU3AS1Vff(ptr addrspace(1), float)

declare void @llvm.lifetime.end.p0(ptr captures(none))
