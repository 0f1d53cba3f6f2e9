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
  %12 = sitofp i32 %8 to float
  %13 = fmul float %12, 0x3F50000000000000
  %14 = urem i32 %8, 13
  %15 = add nuw nsw i32 %14, 1
  %16 = uitofp nneg i32 %15 to float
  %17 = tail call spir_func i32 @_Z5ilogbf(float %13)
  %18 = tail call spir_func float @_Z4logbf(float %13)
  %19 = bitcast float %18 to i32
  %20 = add i32 %17, %19
  store i32 %20, ptr addrspace(1) %11, align 4
  %21 = tail call spir_func float @_Z3nanj(i32 %8)
  %22 = tail call spir_func i32 @_Z5isnanf(float %21)
  %23 = tail call spir_func i32 @_Z7signbitf(float %13)
  %24 = shl nsw i32 %23, 1
  %25 = add nsw i32 %24, %22
  %26 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 4
  store i32 %25, ptr addrspace(1) %26, align 4
  %27 = tail call spir_func float @_Z6maxmagff(float %13, float %16)
  %28 = bitcast float %27 to i32
  %29 = fneg float %16
  %30 = tail call spir_func float @_Z6minmagff(float %13, float %29)
  %31 = bitcast float %30 to i32
  %32 = xor i32 %31, %28
  %33 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 8
  store i32 %32, ptr addrspace(1) %33, align 4
  %34 = tail call spir_func float @_Z9nextafterff(float %13, float %16)
  %35 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 12
  store float %34, ptr addrspace(1) %35, align 4
  %36 = tail call spir_func float @_Z4fdimff(float %16, float 4.000000e+00)
  %37 = tail call spir_func float @_Z8copysignff(float %16, float %13)
  %38 = fadd float %36, %37
  %39 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 16
  store float %38, ptr addrspace(1) %39, align 4
  %40 = tail call spir_func float @_Z9remainderff(float %13, float %16)
  %41 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 20
  store float %40, ptr addrspace(1) %41, align 4
  %42 = tail call spir_func float @_Z4pownfi(float %16, i32 2)
  %43 = mul nuw nsw i32 %15, %15
  %44 = mul nuw nsw i32 %43, %15
  %45 = uitofp nneg i32 %44 to float
  %46 = tail call spir_func float @_Z5rootnfi(float %45, i32 3)
  %47 = fadd float %42, %46
  %48 = tail call spir_func float @_Z4rintf(float %47)
  %49 = fptoui float %48 to i32
  %50 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 24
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
  %12 = sitofp i32 %8 to float
  %13 = fmul float %12, 0x3F50000000000000
  %14 = urem i32 %8, 13
  %15 = add nuw nsw i32 %14, 1
  %16 = uitofp nneg i32 %15 to float
  %17 = tail call spir_func i32 @_Z5ilogbf(float %13)
  %18 = tail call spir_func float @_Z4logbf(float %13)
  %19 = bitcast float %18 to i32
  %20 = add i32 %17, %19
  store i32 %20, ptr addrspace(1) %11, align 4
  %21 = tail call spir_func float @_Z3nanj(i32 %8)
  %22 = tail call spir_func i32 @_Z5isnanf(float %21)
  %23 = tail call spir_func i32 @_Z7signbitf(float %13)
  %24 = shl nsw i32 %23, 1
  %25 = add nsw i32 %24, %22
  %26 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 4
  store i32 %25, ptr addrspace(1) %26, align 4
  %27 = tail call spir_func float @_Z6maxmagff(float %13, float %16)
  %28 = bitcast float %27 to i32
  %29 = fneg float %16
  %30 = tail call spir_func float @_Z6minmagff(float %13, float %29)
  %31 = bitcast float %30 to i32
  %32 = xor i32 %31, %28
  %33 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 8
  store i32 %32, ptr addrspace(1) %33, align 4
  %34 = tail call spir_func float @_Z9nextafterff(float %13, float %16)
  %35 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 12
  store float %34, ptr addrspace(1) %35, align 4
  %36 = tail call spir_func float @_Z4fdimff(float %16, float 4.000000e+00)
  %37 = tail call spir_func float @_Z8copysignff(float %16, float %13)
  %38 = fadd float %36, %37
  %39 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 16
  store float %38, ptr addrspace(1) %39, align 4
  %40 = tail call spir_func float @_Z9remainderff(float %13, float %16)
  %41 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 20
  store float %40, ptr addrspace(1) %41, align 4
  %42 = tail call spir_func float @_Z4pownfi(float %16, i32 2)
  %43 = mul nuw nsw i32 %15, %15
  %44 = mul nuw nsw i32 %43, %15
  %45 = uitofp nneg i32 %44 to float
  %46 = tail call spir_func float @_Z5rootnfi(float %45, i32 3)
  %47 = fadd float %42, %46
  %48 = tail call spir_func float @_Z4rintf(float %47)
  %49 = fptoui float %48 to i32
  %50 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 24
  store i32 %49, ptr addrspace(1) %50, align 4
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)

declare spir_func i32 @_Z5ilogbf(float)

declare spir_func float @_Z4logbf(float)

declare spir_func i32 @_Z5isnanf(float)

declare spir_func float @_Z3nanj(i32)

declare spir_func i32 @_Z7signbitf(float)

declare spir_func float @_Z6maxmagff(float, float)

declare spir_func float @_Z6minmagff(float, float)

declare spir_func float @_Z9nextafterff(float, float)

declare spir_func float @_Z4fdimff(float, float)

declare spir_func float @_Z8copysignff(float, float)

declare spir_func float @_Z9remainderff(float, float)

declare spir_func float @_Z4rintf(float)

declare spir_func float @_Z4pownfi(float, i32)

declare spir_func float @_Z5rootnfi(float, i32)
