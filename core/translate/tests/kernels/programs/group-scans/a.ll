; invocations: 16
; clang 22's output for source.cl at -O1, without attribute groups and most metadata.
target triple = "spir64"

define spir_kernel void @test(ptr addrspace(1) writeonly align 4 captures(none) %0, ptr addrspace(1) readonly align 4 captures(none) %1) {
  %3 = tail call spir_func i64 @_Z13get_global_idj(i32 0)
  %4 = trunc i64 %3 to i32
  %5 = add i32 %4, 1
  %6 = zext i32 %5 to i64
  %7 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %6
  %8 = load i32, ptr addrspace(1) %7, align 4
  %9 = shl i32 %4, 3
  %10 = zext i32 %9 to i64
  %11 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %10
  %12 = tail call spir_func i32 @_Z29work_group_scan_inclusive_addj(i32 %8)
  store i32 %12, ptr addrspace(1) %11, align 4
  %13 = tail call spir_func i32 @_Z29work_group_scan_exclusive_maxi(i32 %8)
  %14 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 4
  store i32 %13, ptr addrspace(1) %14, align 4
  %15 = tail call spir_func i32 @_Z29work_group_scan_exclusive_minj(i32 %8)
  %16 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 8
  store i32 %15, ptr addrspace(1) %16, align 4
  %17 = and i32 %8, 255
  %18 = uitofp nneg i32 %17 to float
  %19 = tail call spir_func float @_Z21work_group_reduce_maxf(float %18)
  %20 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 12
  store float %19, ptr addrspace(1) %20, align 4
  %21 = and i32 %8, 1
  %22 = tail call spir_func i32 @_Z14work_group_alli(i32 %21)
  %23 = icmp ne i32 %22, 0
  %24 = zext i1 %23 to i32
  %25 = tail call spir_func i32 @_Z14work_group_anyi(i32 %21)
  %26 = icmp eq i32 %25, 0
  %27 = select i1 %26, i32 0, i32 2
  %28 = or disjoint i32 %27, %24
  %29 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 16
  store i32 %28, ptr addrspace(1) %29, align 4
  %30 = tail call spir_func i32 @_Z20work_group_broadcastjm(i32 %8, i64 3)
  %31 = tail call spir_func i32 @_Z20work_group_broadcastjmm(i32 %8, i64 5, i64 0)
  %32 = add i32 %31, %30
  %33 = tail call spir_func i32 @_Z20work_group_broadcastjmmm(i32 %8, i64 1, i64 0, i64 0)
  %34 = add i32 %32, %33
  %35 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 20
  store i32 %34, ptr addrspace(1) %35, align 4
  %36 = zext i32 %8 to i64
  %37 = shl nuw nsw i64 %36, 20
  %38 = tail call spir_func i64 @_Z21work_group_reduce_addm(i64 %37)
  %39 = lshr i64 %38, 24
  %40 = trunc i64 %39 to i32
  %41 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 24
  store i32 %40, ptr addrspace(1) %41, align 4
  ret void
}

define spir_func void @__clang_ocl_kern_imp_test(ptr addrspace(1) writeonly align 4 captures(none) %0, ptr addrspace(1) readonly align 4 captures(none) %1) {
  %3 = tail call spir_func i64 @_Z13get_global_idj(i32 0)
  %4 = trunc i64 %3 to i32
  %5 = add i32 %4, 1
  %6 = zext i32 %5 to i64
  %7 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %6
  %8 = load i32, ptr addrspace(1) %7, align 4
  %9 = shl i32 %4, 3
  %10 = zext i32 %9 to i64
  %11 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %10
  %12 = tail call spir_func i32 @_Z29work_group_scan_inclusive_addj(i32 %8)
  store i32 %12, ptr addrspace(1) %11, align 4
  %13 = tail call spir_func i32 @_Z29work_group_scan_exclusive_maxi(i32 %8)
  %14 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 4
  store i32 %13, ptr addrspace(1) %14, align 4
  %15 = tail call spir_func i32 @_Z29work_group_scan_exclusive_minj(i32 %8)
  %16 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 8
  store i32 %15, ptr addrspace(1) %16, align 4
  %17 = and i32 %8, 255
  %18 = uitofp nneg i32 %17 to float
  %19 = tail call spir_func float @_Z21work_group_reduce_maxf(float %18)
  %20 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 12
  store float %19, ptr addrspace(1) %20, align 4
  %21 = and i32 %8, 1
  %22 = tail call spir_func i32 @_Z14work_group_alli(i32 %21)
  %23 = icmp ne i32 %22, 0
  %24 = zext i1 %23 to i32
  %25 = tail call spir_func i32 @_Z14work_group_anyi(i32 %21)
  %26 = icmp eq i32 %25, 0
  %27 = select i1 %26, i32 0, i32 2
  %28 = or disjoint i32 %27, %24
  %29 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 16
  store i32 %28, ptr addrspace(1) %29, align 4
  %30 = tail call spir_func i32 @_Z20work_group_broadcastjm(i32 %8, i64 3)
  %31 = tail call spir_func i32 @_Z20work_group_broadcastjmm(i32 %8, i64 5, i64 0)
  %32 = add i32 %31, %30
  %33 = tail call spir_func i32 @_Z20work_group_broadcastjmmm(i32 %8, i64 1, i64 0, i64 0)
  %34 = add i32 %32, %33
  %35 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 20
  store i32 %34, ptr addrspace(1) %35, align 4
  %36 = zext i32 %8 to i64
  %37 = shl nuw nsw i64 %36, 20
  %38 = tail call spir_func i64 @_Z21work_group_reduce_addm(i64 %37)
  %39 = lshr i64 %38, 24
  %40 = trunc i64 %39 to i32
  %41 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 24
  store i32 %40, ptr addrspace(1) %41, align 4
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)

declare spir_func i32 @_Z29work_group_scan_inclusive_addj(i32)

declare spir_func i32 @_Z29work_group_scan_exclusive_maxi(i32)

declare spir_func i32 @_Z29work_group_scan_exclusive_minj(i32)

declare spir_func float @_Z21work_group_reduce_maxf(float)

declare spir_func i32 @_Z14work_group_alli(i32)

declare spir_func i32 @_Z14work_group_anyi(i32)

declare spir_func i32 @_Z20work_group_broadcastjm(i32, i64)

declare spir_func i32 @_Z20work_group_broadcastjmm(i32, i64, i64)

declare spir_func i32 @_Z20work_group_broadcastjmmm(i32, i64, i64, i64)

declare spir_func i64 @_Z21work_group_reduce_addm(i64)
