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
  %12 = urem i32 %8, 7
  %13 = add nuw nsw i32 %12, 1
  %14 = uitofp nneg i32 %13 to float
  %15 = insertelement <3 x float> poison, float %14, i64 0
  %16 = shufflevector <3 x float> %15, <3 x float> poison, <3 x i32> zeroinitializer
  %17 = fmul <3 x float> %16, <float 3.000000e+00, float 0.000000e+00, float 4.000000e+00>
  %18 = tail call spir_func float @_Z6lengthDv3_f(<3 x float> %17)
  %19 = tail call spir_func float @_Z4rintf(float %18)
  %20 = fptoui float %19 to i32
  store i32 %20, ptr addrspace(1) %11, align 4
  %21 = tail call spir_func <3 x float> @_Z5crossDv3_fS_(<3 x float> %17, <3 x float> <float 0.000000e+00, float 2.000000e+00, float 0.000000e+00>)
  %22 = fadd <3 x float> %21, %17
  %23 = tail call spir_func float @_Z3dotDv3_fS_(<3 x float> %17, <3 x float> %22)
  %24 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 4
  store float %23, ptr addrspace(1) %24, align 4
  %25 = shufflevector <3 x float> %17, <3 x float> poison, <2 x i32> <i32 0, i32 2>
  %26 = fneg <2 x float> %25
  %27 = tail call spir_func float @_Z8distanceDv2_fS_(<2 x float> %25, <2 x float> %26)
  %28 = tail call spir_func float @_Z4rintf(float %27)
  %29 = fptoui float %28 to i32
  %30 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 8
  store i32 %29, ptr addrspace(1) %30, align 4
  %31 = tail call spir_func <3 x float> @_Z9normalizeDv3_f(<3 x float> %17)
  %32 = extractelement <3 x float> %31, i64 2
  %33 = fmul float %32, 1.000000e+02
  %34 = tail call spir_func float @_Z4rintf(float %33)
  %35 = fptoui float %34 to i32
  %36 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 12
  store i32 %35, ptr addrspace(1) %36, align 4
  %37 = tail call spir_func float @_Z3dotff(float %14, float %14)
  %38 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 16
  store float %37, ptr addrspace(1) %38, align 4
  %39 = shufflevector <3 x float> %17, <3 x float> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 poison>
  %40 = insertelement <4 x float> %39, float 9.000000e+00, i64 3
  %41 = tail call spir_func <4 x float> @_Z5crossDv4_fS_(<4 x float> %40, <4 x float> <float 0.000000e+00, float 2.000000e+00, float 0.000000e+00, float 9.000000e+00>)
  %42 = bitcast <4 x float> %41 to <4 x i32>
  %43 = extractelement <4 x i32> %42, i64 2
  %44 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 20
  store i32 %43, ptr addrspace(1) %44, align 4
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
  %12 = urem i32 %8, 7
  %13 = add nuw nsw i32 %12, 1
  %14 = uitofp nneg i32 %13 to float
  %15 = insertelement <3 x float> poison, float %14, i64 0
  %16 = shufflevector <3 x float> %15, <3 x float> poison, <3 x i32> zeroinitializer
  %17 = fmul <3 x float> %16, <float 3.000000e+00, float 0.000000e+00, float 4.000000e+00>
  %18 = tail call spir_func float @_Z6lengthDv3_f(<3 x float> %17)
  %19 = tail call spir_func float @_Z4rintf(float %18)
  %20 = fptoui float %19 to i32
  store i32 %20, ptr addrspace(1) %11, align 4
  %21 = tail call spir_func <3 x float> @_Z5crossDv3_fS_(<3 x float> %17, <3 x float> <float 0.000000e+00, float 2.000000e+00, float 0.000000e+00>)
  %22 = fadd <3 x float> %21, %17
  %23 = tail call spir_func float @_Z3dotDv3_fS_(<3 x float> %17, <3 x float> %22)
  %24 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 4
  store float %23, ptr addrspace(1) %24, align 4
  %25 = shufflevector <3 x float> %17, <3 x float> poison, <2 x i32> <i32 0, i32 2>
  %26 = fneg <2 x float> %25
  %27 = tail call spir_func float @_Z8distanceDv2_fS_(<2 x float> %25, <2 x float> %26)
  %28 = tail call spir_func float @_Z4rintf(float %27)
  %29 = fptoui float %28 to i32
  %30 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 8
  store i32 %29, ptr addrspace(1) %30, align 4
  %31 = tail call spir_func <3 x float> @_Z9normalizeDv3_f(<3 x float> %17)
  %32 = extractelement <3 x float> %31, i64 2
  %33 = fmul float %32, 1.000000e+02
  %34 = tail call spir_func float @_Z4rintf(float %33)
  %35 = fptoui float %34 to i32
  %36 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 12
  store i32 %35, ptr addrspace(1) %36, align 4
  %37 = tail call spir_func float @_Z3dotff(float %14, float %14)
  %38 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 16
  store float %37, ptr addrspace(1) %38, align 4
  %39 = shufflevector <3 x float> %17, <3 x float> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 poison>
  %40 = insertelement <4 x float> %39, float 9.000000e+00, i64 3
  %41 = tail call spir_func <4 x float> @_Z5crossDv4_fS_(<4 x float> %40, <4 x float> <float 0.000000e+00, float 2.000000e+00, float 0.000000e+00, float 9.000000e+00>)
  %42 = bitcast <4 x float> %41 to <4 x i32>
  %43 = extractelement <4 x i32> %42, i64 2
  %44 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 20
  store i32 %43, ptr addrspace(1) %44, align 4
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)

declare spir_func float @_Z4rintf(float)

declare spir_func float @_Z6lengthDv3_f(<3 x float>)

declare spir_func float @_Z3dotDv3_fS_(<3 x float>, <3 x float>)

declare spir_func <3 x float> @_Z5crossDv3_fS_(<3 x float>, <3 x float>)

declare spir_func float @_Z8distanceDv2_fS_(<2 x float>, <2 x float>)

declare spir_func <3 x float> @_Z9normalizeDv3_f(<3 x float>)

declare spir_func float @_Z3dotff(float, float)

declare spir_func <4 x float> @_Z5crossDv4_fS_(<4 x float>, <4 x float>)
