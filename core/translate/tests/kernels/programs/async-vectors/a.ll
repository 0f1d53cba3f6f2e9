; invocations: 16
; clang 22's output for source.cl at -O1, without attribute groups and most metadata.
target triple = "spir64"

@test.stage = internal addrspace(3) global [8 x <4 x i16>] undef, align 8

define spir_kernel void @test(ptr addrspace(1) align 4 %0, ptr addrspace(1) align 4 %1) {
  %3 = alloca target("spirv.Event"), align 8
  %4 = tail call spir_func i64 @_Z13get_global_idj(i32 0)
  %5 = trunc i64 %4 to i32
  %6 = shl i32 %5, 3
  %7 = zext i32 %6 to i64
  %8 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %7
  tail call spir_func void @_Z8prefetchPU3AS1Kjm(ptr addrspace(1) align 4 %1, i64 16)
  call void @llvm.lifetime.start.p0(ptr nonnull %3)
  %9 = tail call spir_func target("spirv.Event") @_Z21async_work_group_copyPU3AS3Dv4_tPU3AS1KS_m9ocl_event(ptr addrspace(3) @test.stage, ptr addrspace(1) align 4 %1, i64 4, target("spirv.Event") zeroinitializer)
  store target("spirv.Event") %9, ptr %3, align 8
  %10 = getelementptr inbounds nuw i8, ptr addrspace(1) %1, i64 72
  %11 = tail call spir_func target("spirv.Event") @_Z29async_work_group_strided_copyPU3AS3Dv4_tPU3AS1KS_mm9ocl_event(ptr addrspace(3) nonnull getelementptr inbounds nuw (i8, ptr addrspace(3) @test.stage, i64 32), ptr addrspace(1) nonnull %10, i64 4, i64 2, target("spirv.Event") %9)
  store target("spirv.Event") %11, ptr %3, align 8
  %12 = addrspacecast ptr %3 to ptr addrspace(4)
  call spir_func void @_Z17wait_group_eventsiPU3AS49ocl_event(i32 1, ptr addrspace(4) %12)
  %13 = and i64 %4, 7
  %14 = xor i64 %13, 7
  %15 = getelementptr inbounds nuw <4 x i16>, ptr addrspace(3) @test.stage, i64 %14
  %16 = load <2 x i32>, ptr addrspace(3) %15, align 8
  %17 = addrspacecast ptr addrspace(1) %8 to ptr addrspace(4)
  call spir_func void @_Z7vstore2Dv2_jmPU3AS4j(<2 x i32> %16, i64 0, ptr addrspace(4) %17)
  call void @llvm.lifetime.end.p0(ptr nonnull %3)
  ret void
}

define spir_func void @__clang_ocl_kern_imp_test(ptr addrspace(1) align 4 %0, ptr addrspace(1) align 4 %1) {
  %3 = alloca target("spirv.Event"), align 8
  %4 = tail call spir_func i64 @_Z13get_global_idj(i32 0)
  %5 = trunc i64 %4 to i32
  %6 = shl i32 %5, 3
  %7 = zext i32 %6 to i64
  %8 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %7
  tail call spir_func void @_Z8prefetchPU3AS1Kjm(ptr addrspace(1) %1, i64 16)
  call void @llvm.lifetime.start.p0(ptr nonnull %3)
  %9 = tail call spir_func target("spirv.Event") @_Z21async_work_group_copyPU3AS3Dv4_tPU3AS1KS_m9ocl_event(ptr addrspace(3) @test.stage, ptr addrspace(1) %1, i64 4, target("spirv.Event") zeroinitializer)
  store target("spirv.Event") %9, ptr %3, align 8
  %10 = getelementptr inbounds nuw i8, ptr addrspace(1) %1, i64 72
  %11 = tail call spir_func target("spirv.Event") @_Z29async_work_group_strided_copyPU3AS3Dv4_tPU3AS1KS_mm9ocl_event(ptr addrspace(3) nonnull getelementptr inbounds nuw (i8, ptr addrspace(3) @test.stage, i64 32), ptr addrspace(1) nonnull %10, i64 4, i64 2, target("spirv.Event") %9)
  store target("spirv.Event") %11, ptr %3, align 8
  %12 = addrspacecast ptr %3 to ptr addrspace(4)
  call spir_func void @_Z17wait_group_eventsiPU3AS49ocl_event(i32 1, ptr addrspace(4) %12)
  %13 = and i64 %4, 7
  %14 = xor i64 %13, 7
  %15 = getelementptr inbounds nuw <4 x i16>, ptr addrspace(3) @test.stage, i64 %14
  %16 = load <2 x i32>, ptr addrspace(3) %15, align 8
  %17 = addrspacecast ptr addrspace(1) %8 to ptr addrspace(4)
  call spir_func void @_Z7vstore2Dv2_jmPU3AS4j(<2 x i32> %16, i64 0, ptr addrspace(4) %17)
  call void @llvm.lifetime.end.p0(ptr nonnull %3)
  ret void
}

declare void @llvm.lifetime.start.p0(ptr captures(none))

declare spir_func i64 @_Z13get_global_idj(i32)

declare spir_func void @_Z8prefetchPU3AS1Kjm(ptr addrspace(1), i64)

declare spir_func target("spirv.Event") @_Z21async_work_group_copyPU3AS3Dv4_tPU3AS1KS_m9ocl_event(ptr addrspace(3), ptr addrspace(1), i64, target("spirv.Event"))

declare spir_func target("spirv.Event") @_Z29async_work_group_strided_copyPU3AS3Dv4_tPU3AS1KS_mm9ocl_event(ptr addrspace(3), ptr addrspace(1), i64, i64, target("spirv.Event"))

declare spir_func void @_Z17wait_group_eventsiPU3AS49ocl_event(i32, ptr addrspace(4))

declare spir_func void @_Z7vstore2Dv2_jmPU3AS4j(<2 x i32>, i64, ptr addrspace(4))

declare void @llvm.lifetime.end.p0(ptr captures(none))
