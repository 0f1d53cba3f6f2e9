; invocations: 16
; clang 22's output for source.cl at -O0, without attribute groups and most metadata.
target triple = "spir64"

define spir_func i32 @add(ptr addrspace(1) %0, i32 %1, i32 %2) {
  %4 = alloca ptr addrspace(1), align 8
  %5 = alloca i32, align 4
  %6 = alloca i32, align 4
  store ptr addrspace(1) %0, ptr %4, align 8
  store i32 %1, ptr %5, align 4
  store i32 %2, ptr %6, align 4
  %7 = load ptr addrspace(1), ptr %4, align 8
  %8 = addrspacecast ptr addrspace(1) %7 to ptr addrspace(4)
  %9 = load i32, ptr %5, align 4
  %10 = load i32, ptr %6, align 4
  %11 = call spir_func i32 @_Z25atomic_fetch_add_explicitPU3AS4VU7_Atomicjj12memory_order12memory_scope(ptr addrspace(4) %8, i32 3, i32 %9, i32 %10)
  ret i32 %11
}

declare spir_func i32 @_Z25atomic_fetch_add_explicitPU3AS4VU7_Atomicjj12memory_order12memory_scope(ptr addrspace(4), i32, i32, i32)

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
  %8 = alloca ptr addrspace(1), align 8
  %9 = alloca ptr addrspace(1), align 8
  store ptr addrspace(1) %0, ptr %3, align 8
  store ptr addrspace(1) %1, ptr %4, align 8
  %10 = call spir_func i64 @_Z13get_global_idj(i32 0)
  %11 = trunc i64 %10 to i32
  store i32 %11, ptr %5, align 4
  %12 = load ptr addrspace(1), ptr %4, align 8
  %13 = load i32, ptr %5, align 4
  %14 = add i32 %13, 1
  %15 = zext i32 %14 to i64
  %16 = getelementptr inbounds nuw i32, ptr addrspace(1) %12, i64 %15
  %17 = load i32, ptr addrspace(1) %16, align 4
  store i32 %17, ptr %6, align 4
  %18 = load ptr addrspace(1), ptr %3, align 8
  %19 = load i32, ptr %5, align 4
  %20 = mul i32 8, %19
  %21 = zext i32 %20 to i64
  %22 = getelementptr inbounds nuw i32, ptr addrspace(1) %18, i64 %21
  store ptr addrspace(1) %22, ptr %7, align 8
  %23 = load ptr addrspace(1), ptr %7, align 8
  store ptr addrspace(1) %23, ptr %8, align 8
  %24 = load ptr addrspace(1), ptr %8, align 8
  %25 = addrspacecast ptr addrspace(1) %24 to ptr addrspace(4)
  %26 = load i32, ptr %6, align 4
  call spir_func void @_Z11atomic_initPU3AS4VU7_Atomicjj(ptr addrspace(4) %25, i32 %26)
  %27 = load ptr addrspace(1), ptr %8, align 8
  %28 = load i32, ptr %6, align 4
  %29 = and i32 %28, 1
  %30 = icmp ne i32 %29, 0
  %31 = zext i1 %30 to i64
  %32 = select i1 %30, i32 4, i32 0
  %33 = load i32, ptr %6, align 4
  %34 = and i32 %33, 2
  %35 = icmp ne i32 %34, 0
  %36 = zext i1 %35 to i64
  %37 = select i1 %35, i32 2, i32 1
  %38 = call spir_func i32 @add(ptr addrspace(1) %27, i32 %32, i32 %37)
  %39 = load ptr addrspace(1), ptr %7, align 8
  %40 = getelementptr inbounds i32, ptr addrspace(1) %39, i64 1
  store i32 %38, ptr addrspace(1) %40, align 4
  %41 = load ptr addrspace(1), ptr %7, align 8
  %42 = getelementptr inbounds i32, ptr addrspace(1) %41, i64 2
  store ptr addrspace(1) %42, ptr %9, align 8
  %43 = load ptr addrspace(1), ptr %9, align 8
  %44 = addrspacecast ptr addrspace(1) %43 to ptr addrspace(4)
  %45 = call spir_func zeroext i1 @_Z24atomic_flag_test_and_setPU3AS4VU7_Atomici(ptr addrspace(4) %44)
  %46 = zext i1 %45 to i32
  %47 = load ptr addrspace(1), ptr %7, align 8
  %48 = getelementptr inbounds i32, ptr addrspace(1) %47, i64 3
  store i32 %46, ptr addrspace(1) %48, align 4
  %49 = load ptr addrspace(1), ptr %9, align 8
  %50 = addrspacecast ptr addrspace(1) %49 to ptr addrspace(4)
  %51 = call spir_func zeroext i1 @_Z33atomic_flag_test_and_set_explicitPU3AS4VU7_Atomici12memory_order(ptr addrspace(4) %50, i32 2)
  %52 = zext i1 %51 to i32
  %53 = load ptr addrspace(1), ptr %7, align 8
  %54 = getelementptr inbounds i32, ptr addrspace(1) %53, i64 4
  store i32 %52, ptr addrspace(1) %54, align 4
  %55 = load ptr addrspace(1), ptr %9, align 8
  %56 = addrspacecast ptr addrspace(1) %55 to ptr addrspace(4)
  call spir_func void @_Z17atomic_flag_clearPU3AS4VU7_Atomici(ptr addrspace(4) %56)
  call spir_func void @_Z22atomic_work_item_fencej12memory_order12memory_scope(i32 2, i32 3, i32 2)
  %57 = load ptr addrspace(1), ptr %8, align 8
  %58 = addrspacecast ptr addrspace(1) %57 to ptr addrspace(4)
  %59 = call spir_func i32 @_Z16atomic_fetch_minPU3AS4VU7_Atomicii(ptr addrspace(4) %58, i32 -5)
  %60 = load ptr addrspace(1), ptr %7, align 8
  %61 = getelementptr inbounds i32, ptr addrspace(1) %60, i64 5
  store i32 %59, ptr addrspace(1) %61, align 4
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)

declare spir_func void @_Z11atomic_initPU3AS4VU7_Atomicjj(ptr addrspace(4), i32)

declare spir_func zeroext i1 @_Z24atomic_flag_test_and_setPU3AS4VU7_Atomici(ptr addrspace(4))

declare spir_func zeroext i1 @_Z33atomic_flag_test_and_set_explicitPU3AS4VU7_Atomici12memory_order(ptr addrspace(4), i32)

declare spir_func void @_Z17atomic_flag_clearPU3AS4VU7_Atomici(ptr addrspace(4))

declare spir_func void @_Z22atomic_work_item_fencej12memory_order12memory_scope(i32, i32, i32)

declare spir_func i32 @_Z16atomic_fetch_minPU3AS4VU7_Atomicii(ptr addrspace(4), i32)
