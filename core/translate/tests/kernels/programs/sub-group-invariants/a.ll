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
  %12 = tail call spir_func i32 @_Z22get_sub_group_local_idv()
  %13 = tail call spir_func i32 @_Z20sub_group_reduce_addj(i32 1)
  %14 = tail call spir_func i32 @_Z18get_sub_group_sizev()
  %15 = icmp eq i32 %13, %14
  %16 = zext i1 %15 to i32
  store i32 %16, ptr addrspace(1) %11, align 4
  %17 = tail call spir_func i32 @_Z28sub_group_scan_exclusive_addj(i32 2)
  %18 = shl i32 %12, 1
  %19 = icmp eq i32 %17, %18
  %20 = zext i1 %19 to i32
  %21 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 4
  store i32 %20, ptr addrspace(1) %21, align 4
  %22 = tail call spir_func i32 @_Z19sub_group_broadcastjj(i32 %4, i32 0)
  %23 = sub i32 %4, %12
  %24 = icmp eq i32 %22, %23
  %25 = zext i1 %24 to i32
  %26 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 8
  store i32 %25, ptr addrspace(1) %26, align 4
  %27 = sub nsw i32 0, %12
  %28 = tail call spir_func i32 @_Z20sub_group_reduce_mini(i32 %27)
  %29 = tail call spir_func i32 @_Z18get_sub_group_sizev()
  %30 = sub nsw i32 1, %29
  %31 = icmp eq i32 %28, %30
  %32 = zext i1 %31 to i32
  %33 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 12
  store i32 %32, ptr addrspace(1) %33, align 4
  tail call spir_func void @_Z17sub_group_barrierj(i32 1)
  %34 = icmp eq i32 %12, 0
  %35 = zext i1 %34 to i32
  %36 = tail call spir_func i32 @_Z13sub_group_anyi(i32 %35)
  %37 = icmp ne i32 %36, 0
  %38 = zext i1 %37 to i32
  %39 = icmp eq i32 %8, 0
  %40 = zext i1 %39 to i32
  %41 = tail call spir_func i32 @_Z13sub_group_alli(i32 %40)
  %42 = icmp ne i32 %41, 0
  %43 = zext i1 %42 to i32
  %44 = add nuw nsw i32 %43, %38
  %45 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 16
  store i32 %44, ptr addrspace(1) %45, align 4
  %46 = tail call spir_func i32 @_Z16get_sub_group_idv()
  %47 = tail call spir_func i32 @_Z18get_num_sub_groupsv()
  %48 = icmp ult i32 %46, %47
  %49 = zext i1 %48 to i32
  %50 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 20
  store i32 %49, ptr addrspace(1) %50, align 4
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
  %12 = tail call spir_func i32 @_Z22get_sub_group_local_idv()
  %13 = tail call spir_func i32 @_Z20sub_group_reduce_addj(i32 1)
  %14 = tail call spir_func i32 @_Z18get_sub_group_sizev()
  %15 = icmp eq i32 %13, %14
  %16 = zext i1 %15 to i32
  store i32 %16, ptr addrspace(1) %11, align 4
  %17 = tail call spir_func i32 @_Z28sub_group_scan_exclusive_addj(i32 2)
  %18 = shl i32 %12, 1
  %19 = icmp eq i32 %17, %18
  %20 = zext i1 %19 to i32
  %21 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 4
  store i32 %20, ptr addrspace(1) %21, align 4
  %22 = tail call spir_func i32 @_Z19sub_group_broadcastjj(i32 %4, i32 0)
  %23 = sub i32 %4, %12
  %24 = icmp eq i32 %22, %23
  %25 = zext i1 %24 to i32
  %26 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 8
  store i32 %25, ptr addrspace(1) %26, align 4
  %27 = sub nsw i32 0, %12
  %28 = tail call spir_func i32 @_Z20sub_group_reduce_mini(i32 %27)
  %29 = tail call spir_func i32 @_Z18get_sub_group_sizev()
  %30 = sub nsw i32 1, %29
  %31 = icmp eq i32 %28, %30
  %32 = zext i1 %31 to i32
  %33 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 12
  store i32 %32, ptr addrspace(1) %33, align 4
  tail call spir_func void @_Z17sub_group_barrierj(i32 1)
  %34 = icmp eq i32 %12, 0
  %35 = zext i1 %34 to i32
  %36 = tail call spir_func i32 @_Z13sub_group_anyi(i32 %35)
  %37 = icmp ne i32 %36, 0
  %38 = zext i1 %37 to i32
  %39 = icmp eq i32 %8, 0
  %40 = zext i1 %39 to i32
  %41 = tail call spir_func i32 @_Z13sub_group_alli(i32 %40)
  %42 = icmp ne i32 %41, 0
  %43 = zext i1 %42 to i32
  %44 = add nuw nsw i32 %43, %38
  %45 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 16
  store i32 %44, ptr addrspace(1) %45, align 4
  %46 = tail call spir_func i32 @_Z16get_sub_group_idv()
  %47 = tail call spir_func i32 @_Z18get_num_sub_groupsv()
  %48 = icmp ult i32 %46, %47
  %49 = zext i1 %48 to i32
  %50 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 20
  store i32 %49, ptr addrspace(1) %50, align 4
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)

declare spir_func i32 @_Z22get_sub_group_local_idv()

declare spir_func i32 @_Z20sub_group_reduce_addj(i32)

declare spir_func i32 @_Z18get_sub_group_sizev()

declare spir_func i32 @_Z28sub_group_scan_exclusive_addj(i32)

declare spir_func i32 @_Z19sub_group_broadcastjj(i32, i32)

declare spir_func i32 @_Z20sub_group_reduce_mini(i32)

declare spir_func void @_Z17sub_group_barrierj(i32)

declare spir_func i32 @_Z13sub_group_anyi(i32)

declare spir_func i32 @_Z13sub_group_alli(i32)

declare spir_func i32 @_Z16get_sub_group_idv()

declare spir_func i32 @_Z18get_num_sub_groupsv()
