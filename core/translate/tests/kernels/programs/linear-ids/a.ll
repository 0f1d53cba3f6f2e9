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
  %12 = tail call spir_func i64 @_Z20get_global_linear_idv()
  %13 = tail call spir_func i64 @_Z19get_local_linear_idv()
  %14 = mul i64 %13, 100
  %15 = add i64 %14, %12
  %16 = trunc i64 %15 to i32
  store i32 %16, ptr addrspace(1) %11, align 4
  %17 = urem i32 %8, 5
  %18 = tail call spir_func i64 @_Z23get_enqueued_local_sizej(i32 %17)
  %19 = trunc i64 %18 to i32
  %20 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 4
  store i32 %19, ptr addrspace(1) %20, align 4
  %21 = and i32 %8, 3
  %22 = tail call spir_func i64 @_Z17get_global_offsetj(i32 %21)
  %23 = tail call spir_func i32 @_Z12get_work_dimv()
  %24 = trunc i64 %22 to i32
  %25 = add i32 %23, %24
  %26 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 8
  store i32 %25, ptr addrspace(1) %26, align 4
  %27 = tail call spir_func i64 @_Z14get_num_groupsj(i32 %21)
  %28 = and i32 %4, 3
  %29 = tail call spir_func i64 @_Z15get_global_sizej(i32 %28)
  %30 = mul i64 %29, %27
  %31 = trunc i64 %30 to i32
  %32 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 12
  store i32 %31, ptr addrspace(1) %32, align 4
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
  %12 = tail call spir_func i64 @_Z20get_global_linear_idv()
  %13 = tail call spir_func i64 @_Z19get_local_linear_idv()
  %14 = mul i64 %13, 100
  %15 = add i64 %14, %12
  %16 = trunc i64 %15 to i32
  store i32 %16, ptr addrspace(1) %11, align 4
  %17 = urem i32 %8, 5
  %18 = tail call spir_func i64 @_Z23get_enqueued_local_sizej(i32 %17)
  %19 = trunc i64 %18 to i32
  %20 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 4
  store i32 %19, ptr addrspace(1) %20, align 4
  %21 = and i32 %8, 3
  %22 = tail call spir_func i64 @_Z17get_global_offsetj(i32 %21)
  %23 = tail call spir_func i32 @_Z12get_work_dimv()
  %24 = trunc i64 %22 to i32
  %25 = add i32 %23, %24
  %26 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 8
  store i32 %25, ptr addrspace(1) %26, align 4
  %27 = tail call spir_func i64 @_Z14get_num_groupsj(i32 %21)
  %28 = and i32 %4, 3
  %29 = tail call spir_func i64 @_Z15get_global_sizej(i32 %28)
  %30 = mul i64 %29, %27
  %31 = trunc i64 %30 to i32
  %32 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 12
  store i32 %31, ptr addrspace(1) %32, align 4
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)

declare spir_func i64 @_Z20get_global_linear_idv()

declare spir_func i64 @_Z19get_local_linear_idv()

declare spir_func i64 @_Z23get_enqueued_local_sizej(i32)

declare spir_func i64 @_Z17get_global_offsetj(i32)

declare spir_func i32 @_Z12get_work_dimv()

declare spir_func i64 @_Z14get_num_groupsj(i32)

declare spir_func i64 @_Z15get_global_sizej(i32)
