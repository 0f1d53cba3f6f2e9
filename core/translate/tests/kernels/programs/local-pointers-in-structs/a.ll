; invocations: 16
; clang 22's output for source.cl at -O0, without attribute groups and most metadata.
target triple = "spir64"

%struct.Views = type { ptr addrspace(3), ptr addrspace(1), ptr addrspace(2), i8 }

@primes = addrspace(2) constant [4 x i32] [i32 2, i32 3, i32 5, i32 7], align 4
@test.shared = internal addrspace(3) global [8 x i32] undef, align 4

define spir_func i32 @sum(ptr addrspace(4) %0, i32 %1) {
  %3 = alloca ptr addrspace(4), align 8
  %4 = alloca i32, align 4
  store ptr addrspace(4) %0, ptr %3, align 8
  store i32 %1, ptr %4, align 4
  %5 = load ptr addrspace(4), ptr %3, align 8
  %6 = getelementptr inbounds nuw %struct.Views, ptr addrspace(4) %5, i32 0, i32 0
  %7 = load ptr addrspace(3), ptr addrspace(4) %6, align 8
  %8 = load i32, ptr %4, align 4
  %9 = zext i32 %8 to i64
  %10 = getelementptr inbounds nuw i32, ptr addrspace(3) %7, i64 %9
  %11 = load i32, ptr addrspace(3) %10, align 4
  %12 = load ptr addrspace(4), ptr %3, align 8
  %13 = getelementptr inbounds nuw %struct.Views, ptr addrspace(4) %12, i32 0, i32 1
  %14 = load ptr addrspace(1), ptr addrspace(4) %13, align 8
  %15 = load i32, ptr %4, align 4
  %16 = zext i32 %15 to i64
  %17 = getelementptr inbounds nuw i32, ptr addrspace(1) %14, i64 %16
  %18 = load i32, ptr addrspace(1) %17, align 4
  %19 = add i32 %11, %18
  %20 = load ptr addrspace(4), ptr %3, align 8
  %21 = getelementptr inbounds nuw %struct.Views, ptr addrspace(4) %20, i32 0, i32 3
  %22 = load i8, ptr addrspace(4) %21, align 8
  %23 = trunc i8 %22 to i1
  br i1 %23, label %24, label %32

24:
  %25 = load ptr addrspace(4), ptr %3, align 8
  %26 = getelementptr inbounds nuw %struct.Views, ptr addrspace(4) %25, i32 0, i32 2
  %27 = load ptr addrspace(2), ptr addrspace(4) %26, align 8
  %28 = load i32, ptr %4, align 4
  %29 = zext i32 %28 to i64
  %30 = getelementptr inbounds nuw i32, ptr addrspace(2) %27, i64 %29
  %31 = load i32, ptr addrspace(2) %30, align 4
  br label %33

32:
  br label %33

33:
  %34 = phi i32 [ %31, %24 ], [ 0, %32 ]
  %35 = add i32 %19, %34
  ret i32 %35
}

define spir_kernel void @test(ptr addrspace(1) align 4 %0, ptr addrspace(1) align 4 %1) {
  %3 = alloca ptr addrspace(1), align 8
  %4 = alloca ptr addrspace(1), align 8
  store ptr addrspace(1) %0, ptr %3, align 8
  store ptr addrspace(1) %1, ptr %4, align 8
  %5 = load ptr addrspace(1), ptr %3, align 8
  %6 = load ptr addrspace(1), ptr %4, align 8
  call spir_func void @__clang_ocl_kern_imp_test(ptr addrspace(1) align 4 %5, ptr addrspace(1) align 4 %6)
  ret void
}

define spir_func void @__clang_ocl_kern_imp_test(ptr addrspace(1) align 4 %0, ptr addrspace(1) align 4 %1) {
  %3 = alloca ptr addrspace(1), align 8
  %4 = alloca ptr addrspace(1), align 8
  %5 = alloca i32, align 4
  %6 = alloca i32, align 4
  %7 = alloca ptr addrspace(1), align 8
  %8 = alloca [2 x %struct.Views], align 8
  store ptr addrspace(1) %0, ptr %3, align 8
  store ptr addrspace(1) %1, ptr %4, align 8
  %9 = call spir_func i64 @_Z13get_global_idj(i32 0)
  %10 = trunc i64 %9 to i32
  store i32 %10, ptr %5, align 4
  %11 = load ptr addrspace(1), ptr %4, align 8
  %12 = load i32, ptr %5, align 4
  %13 = add i32 %12, 1
  %14 = zext i32 %13 to i64
  %15 = getelementptr inbounds nuw i32, ptr addrspace(1) %11, i64 %14
  %16 = load i32, ptr addrspace(1) %15, align 4
  store i32 %16, ptr %6, align 4
  %17 = load ptr addrspace(1), ptr %3, align 8
  %18 = load i32, ptr %5, align 4
  %19 = mul i32 8, %18
  %20 = zext i32 %19 to i64
  %21 = getelementptr inbounds nuw i32, ptr addrspace(1) %17, i64 %20
  store ptr addrspace(1) %21, ptr %7, align 8
  %22 = load i32, ptr %6, align 4
  %23 = load i32, ptr %5, align 4
  %24 = urem i32 %23, 8
  %25 = zext i32 %24 to i64
  %26 = getelementptr inbounds nuw [8 x i32], ptr addrspace(3) @test.shared, i64 0, i64 %25
  store i32 %22, ptr addrspace(3) %26, align 4
  call spir_func void @_Z18work_group_barrierj12memory_scope(i32 3, i32 1)
  %27 = getelementptr inbounds nuw %struct.Views, ptr %8, i32 0, i32 0
  store ptr addrspace(3) @test.shared, ptr %27, align 8
  %28 = getelementptr inbounds nuw %struct.Views, ptr %8, i32 0, i32 1
  %29 = load ptr addrspace(1), ptr %4, align 8
  store ptr addrspace(1) %29, ptr %28, align 8
  %30 = getelementptr inbounds nuw %struct.Views, ptr %8, i32 0, i32 2
  store ptr addrspace(2) @primes, ptr %30, align 8
  %31 = getelementptr inbounds nuw %struct.Views, ptr %8, i32 0, i32 3
  store i8 1, ptr %31, align 8
  %32 = getelementptr i8, ptr %8, i64 25
  call void @llvm.memset.p0.i64(ptr align 1 %32, i8 0, i64 7, i1 false)
  %33 = getelementptr inbounds %struct.Views, ptr %8, i64 1
  %34 = getelementptr inbounds nuw %struct.Views, ptr %33, i32 0, i32 0
  store ptr addrspace(3) getelementptr inbounds (i32, ptr addrspace(3) @test.shared, i64 4), ptr %34, align 8
  %35 = getelementptr inbounds nuw %struct.Views, ptr %33, i32 0, i32 1
  %36 = load ptr addrspace(1), ptr %4, align 8
  %37 = getelementptr inbounds i32, ptr addrspace(1) %36, i64 9
  store ptr addrspace(1) %37, ptr %35, align 8
  %38 = getelementptr inbounds nuw %struct.Views, ptr %33, i32 0, i32 2
  store ptr addrspace(2) null, ptr %38, align 8
  %39 = getelementptr inbounds nuw %struct.Views, ptr %33, i32 0, i32 3
  store i8 0, ptr %39, align 8
  %40 = getelementptr i8, ptr %33, i64 25
  call void @llvm.memset.p0.i64(ptr align 1 %40, i8 0, i64 7, i1 false)
  %41 = load i32, ptr %6, align 4
  %42 = and i32 %41, 1
  %43 = zext i32 %42 to i64
  %44 = getelementptr inbounds nuw [2 x %struct.Views], ptr %8, i64 0, i64 %43
  %45 = addrspacecast ptr %44 to ptr addrspace(4)
  %46 = load i32, ptr %5, align 4
  %47 = urem i32 %46, 4
  %48 = call spir_func i32 @sum(ptr addrspace(4) %45, i32 %47)
  %49 = load ptr addrspace(1), ptr %7, align 8
  %50 = getelementptr inbounds i32, ptr addrspace(1) %49, i64 0
  store i32 %48, ptr addrspace(1) %50, align 4
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)

declare spir_func void @_Z18work_group_barrierj12memory_scope(i32, i32)

declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg)
