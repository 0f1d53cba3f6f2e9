; invocations: 16
; clang 22's output for source.cl at -O0, without attribute groups and most metadata.
target triple = "spir64"

define spir_kernel void @fill(ptr addrspace(1) align 4 %0, i32 %1) {
  %3 = alloca ptr addrspace(1), align 8
  %4 = alloca i32, align 4
  store ptr addrspace(1) %0, ptr %3, align 8
  store i32 %1, ptr %4, align 4
  %5 = load ptr addrspace(1), ptr %3, align 8
  %6 = load i32, ptr %4, align 4
  call spir_func void @__clang_ocl_kern_imp_fill(ptr addrspace(1) align 4 %5, i32 %6)
  ret void
}

define spir_func void @__clang_ocl_kern_imp_fill(ptr addrspace(1) align 4 %0, i32 %1) {
  %3 = alloca ptr addrspace(1), align 8
  %4 = alloca i32, align 4
  store ptr addrspace(1) %0, ptr %3, align 8
  store i32 %1, ptr %4, align 4
  %5 = load i32, ptr %4, align 4
  %6 = load ptr addrspace(1), ptr %3, align 8
  %7 = call spir_func i64 @_Z14get_local_sizej(i32 0)
  %8 = sub i64 %7, 7
  %9 = getelementptr inbounds nuw i32, ptr addrspace(1) %6, i64 %8
  store i32 %5, ptr addrspace(1) %9, align 4
  ret void
}

define spir_kernel void @test(ptr addrspace(1) align 4 %0, ptr addrspace(1) align 4 %1) !vec_type_hint !11 !reqd_work_group_size !12 {
  %3 = alloca ptr addrspace(1), align 8
  %4 = alloca ptr addrspace(1), align 8
  store ptr addrspace(1) %0, ptr %3, align 8
  store ptr addrspace(1) %1, ptr %4, align 8
  %5 = load ptr addrspace(1), ptr %3, align 8
  %6 = load ptr addrspace(1), ptr %4, align 8
  call spir_func void @__clang_ocl_kern_imp_test(ptr addrspace(1) align 4 %5, ptr addrspace(1) align 4 %6)
  ret void
}

define spir_func void @__clang_ocl_kern_imp_test(ptr addrspace(1) align 4 %0, ptr addrspace(1) align 4 %1) !vec_type_hint !11 !reqd_work_group_size !12 {
  %3 = alloca ptr addrspace(1), align 8
  %4 = alloca ptr addrspace(1), align 8
  %5 = alloca i32, align 4
  %6 = alloca i32, align 4
  %7 = alloca ptr addrspace(1), align 8
  store ptr addrspace(1) %0, ptr %3, align 8
  store ptr addrspace(1) %1, ptr %4, align 8
  %8 = call spir_func i64 @_Z13get_global_idj(i32 0)
  %9 = trunc i64 %8 to i32
  store i32 %9, ptr %5, align 4
  %10 = load ptr addrspace(1), ptr %4, align 8
  %11 = load i32, ptr %5, align 4
  %12 = add i32 %11, 1
  %13 = zext i32 %12 to i64
  %14 = getelementptr inbounds nuw i32, ptr addrspace(1) %10, i64 %13
  %15 = load i32, ptr addrspace(1) %14, align 4
  store i32 %15, ptr %6, align 4
  %16 = load ptr addrspace(1), ptr %3, align 8
  %17 = load i32, ptr %5, align 4
  %18 = mul i32 8, %17
  %19 = zext i32 %18 to i64
  %20 = getelementptr inbounds nuw i32, ptr addrspace(1) %16, i64 %19
  store ptr addrspace(1) %20, ptr %7, align 8
  %21 = load ptr addrspace(1), ptr %7, align 8
  %22 = load i32, ptr %6, align 4
  call spir_func void @__clang_ocl_kern_imp_fill(ptr addrspace(1) align 4 %21, i32 %22)
  ret void
}

declare spir_func i64 @_Z14get_local_sizej(i32)

declare spir_func i64 @_Z13get_global_idj(i32)

!11 = !{<4 x float> poison, i32 0}
!12 = !{i32 8, i32 1, i32 1}
