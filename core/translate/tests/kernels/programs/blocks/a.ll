; invocations: 16
; clang 22's output for source.cl at -O0, without attribute groups and most metadata.
target triple = "spir64"

@__block_literal_global = internal addrspace(1) constant { i32, i32, ptr addrspace(4) } { i32 16, i32 8, ptr addrspace(4) addrspacecast (ptr @twice_block_invoke to ptr addrspace(4)) }, align 8
@twice = addrspace(1) constant ptr addrspace(4) addrspacecast (ptr addrspace(1) @__block_literal_global to ptr addrspace(4)), align 8

define internal spir_func i32 @twice_block_invoke(ptr addrspace(4) %0, i32 %1) {
  %3 = alloca ptr addrspace(4), align 8
  %4 = alloca i32, align 4
  %5 = alloca ptr addrspace(4), align 8
  store ptr addrspace(4) %0, ptr %3, align 8
  store i32 %1, ptr %4, align 4
  store ptr addrspace(4) %0, ptr %5, align 8
  %6 = load i32, ptr %4, align 4
  %7 = mul i32 2, %6
  ret i32 %7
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
  %8 = alloca ptr addrspace(4), align 8
  %9 = alloca <{ i32, i32, ptr addrspace(4), i32 }>, align 8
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
  %23 = getelementptr inbounds nuw <{ i32, i32, ptr addrspace(4), i32 }>, ptr %9, i32 0, i32 0
  store i32 20, ptr %23, align 8
  %24 = getelementptr inbounds nuw <{ i32, i32, ptr addrspace(4), i32 }>, ptr %9, i32 0, i32 1
  store i32 8, ptr %24, align 4
  %25 = getelementptr inbounds nuw <{ i32, i32, ptr addrspace(4), i32 }>, ptr %9, i32 0, i32 2
  store ptr addrspace(4) addrspacecast (ptr @__test_block_invoke to ptr addrspace(4)), ptr %25, align 8
  %26 = getelementptr inbounds nuw <{ i32, i32, ptr addrspace(4), i32 }>, ptr %9, i32 0, i32 3
  %27 = load i32, ptr %6, align 4
  store i32 %27, ptr %26, align 8
  %28 = addrspacecast ptr %9 to ptr addrspace(4)
  store ptr addrspace(4) %28, ptr %8, align 8
  %29 = load ptr addrspace(4), ptr %8, align 8
  %30 = load i32, ptr %5, align 4
  %31 = call spir_func i32 @twice_block_invoke(ptr addrspace(4) addrspacecast (ptr addrspace(1) @__block_literal_global to ptr addrspace(4)), i32 %30)
  %32 = call spir_func i32 @__test_block_invoke(ptr addrspace(4) %29, i32 %31)
  %33 = load ptr addrspace(1), ptr %7, align 8
  %34 = getelementptr inbounds i32, ptr addrspace(1) %33, i64 0
  store i32 %32, ptr addrspace(1) %34, align 4
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)

define internal spir_func i32 @__test_block_invoke(ptr addrspace(4) %0, i32 %1) {
  %3 = alloca ptr addrspace(4), align 8
  %4 = alloca i32, align 4
  %5 = alloca ptr addrspace(4), align 8
  store ptr addrspace(4) %0, ptr %3, align 8
  store i32 %1, ptr %4, align 4
  store ptr addrspace(4) %0, ptr %5, align 8
  %6 = load i32, ptr %4, align 4
  %7 = getelementptr inbounds nuw <{ i32, i32, ptr addrspace(4), i32 }>, ptr addrspace(4) %0, i32 0, i32 3
  %8 = load i32, ptr addrspace(4) %7, align 8
  %9 = add i32 %6, %8
  ret i32 %9
}
