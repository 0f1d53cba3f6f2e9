; invocations: 16
; clang 22's output for source.cl at -O1, without attribute groups and most metadata.
target triple = "spir64"

define spir_kernel void @test(ptr addrspace(1) writeonly align 4 captures(none) %0, ptr addrspace(1) readonly align 4 captures(none) %1) {
  %3 = tail call spir_func i64 @_Z13get_global_idj(i32 0)
  %4 = trunc i64 %3 to i32
  %5 = add i32 %4, 1
  %6 = zext i32 %5 to i64
  %7 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %6
  %8 = load <4 x i8>, ptr addrspace(1) %7, align 4
  %9 = shl i32 %4, 3
  %10 = zext i32 %9 to i64
  %11 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %10
  %12 = tail call spir_func <4 x float> @_Z14convert_float4Dv4_c(<4 x i8> %8)
  %13 = tail call spir_func <4 x float> @_Z5clampDv4_fff(<4 x float> %12, float -1.000000e+01, float 2.000000e+01)
  %14 = tail call spir_func <4 x i8> @_Z13convert_char4Dv4_f(<4 x float> %13)
  store <4 x i8> %14, ptr addrspace(1) %11, align 4
  %15 = tail call spir_func <4 x float> @_Z3mixDv4_fS_f(<4 x float> %12, <4 x float> zeroinitializer, float 5.000000e-01)
  %16 = tail call spir_func <4 x i8> @_Z13convert_char4Dv4_f(<4 x float> %15)
  %17 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 4
  store <4 x i8> %16, ptr addrspace(1) %17, align 4
  %18 = tail call spir_func <4 x float> @_Z4stepfDv4_f(float 3.000000e+00, <4 x float> %12)
  %19 = tail call spir_func <4 x i8> @_Z13convert_char4Dv4_f(<4 x float> %18)
  %20 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 8
  store <4 x i8> %19, ptr addrspace(1) %20, align 4
  %21 = tail call spir_func <4 x float> @_Z10smoothstepffDv4_f(float -5.000000e-01, float -2.500000e-01, <4 x float> %12)
  %22 = tail call spir_func <4 x i8> @_Z13convert_char4Dv4_f(<4 x float> %21)
  %23 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 12
  store <4 x i8> %22, ptr addrspace(1) %23, align 4
  %24 = tail call spir_func <4 x float> @_Z4signDv4_f(<4 x float> %12)
  %25 = tail call spir_func <4 x float> @_Z3maxDv4_ff(<4 x float> %12, float 1.000000e+00)
  %26 = fmul <4 x float> %25, splat (float 5.000000e-01)
  %27 = fadd <4 x float> %24, %26
  %28 = tail call spir_func <4 x i8> @_Z13convert_char4Dv4_f(<4 x float> %27)
  %29 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 16
  store <4 x i8> %28, ptr addrspace(1) %29, align 4
  %30 = tail call spir_func <4 x i8> @_Z5clampDv4_hhh(<4 x i8> %8, i8 zeroext 9, i8 zeroext -56)
  %31 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 20
  store <4 x i8> %30, ptr addrspace(1) %31, align 4
  %32 = shufflevector <4 x float> %12, <4 x float> poison, <2 x i32> <i32 0, i32 1>
  %33 = tail call spir_func <2 x float> @_Z5ldexpDv2_fi(<2 x float> %32, i32 3)
  %34 = tail call spir_func <2 x i16> @_Z14convert_short2Dv2_f(<2 x float> %33)
  %35 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 24
  store <2 x i16> %34, ptr addrspace(1) %35, align 4
  ret void
}

define spir_func void @__clang_ocl_kern_imp_test(ptr addrspace(1) writeonly align 4 captures(none) %0, ptr addrspace(1) readonly align 4 captures(none) %1) {
  %3 = tail call spir_func i64 @_Z13get_global_idj(i32 0)
  %4 = trunc i64 %3 to i32
  %5 = add i32 %4, 1
  %6 = zext i32 %5 to i64
  %7 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %6
  %8 = load <4 x i8>, ptr addrspace(1) %7, align 4
  %9 = shl i32 %4, 3
  %10 = zext i32 %9 to i64
  %11 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %10
  %12 = tail call spir_func <4 x float> @_Z14convert_float4Dv4_c(<4 x i8> %8)
  %13 = tail call spir_func <4 x float> @_Z5clampDv4_fff(<4 x float> %12, float -1.000000e+01, float 2.000000e+01)
  %14 = tail call spir_func <4 x i8> @_Z13convert_char4Dv4_f(<4 x float> %13)
  store <4 x i8> %14, ptr addrspace(1) %11, align 4
  %15 = tail call spir_func <4 x float> @_Z3mixDv4_fS_f(<4 x float> %12, <4 x float> zeroinitializer, float 5.000000e-01)
  %16 = tail call spir_func <4 x i8> @_Z13convert_char4Dv4_f(<4 x float> %15)
  %17 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 4
  store <4 x i8> %16, ptr addrspace(1) %17, align 4
  %18 = tail call spir_func <4 x float> @_Z4stepfDv4_f(float 3.000000e+00, <4 x float> %12)
  %19 = tail call spir_func <4 x i8> @_Z13convert_char4Dv4_f(<4 x float> %18)
  %20 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 8
  store <4 x i8> %19, ptr addrspace(1) %20, align 4
  %21 = tail call spir_func <4 x float> @_Z10smoothstepffDv4_f(float -5.000000e-01, float -2.500000e-01, <4 x float> %12)
  %22 = tail call spir_func <4 x i8> @_Z13convert_char4Dv4_f(<4 x float> %21)
  %23 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 12
  store <4 x i8> %22, ptr addrspace(1) %23, align 4
  %24 = tail call spir_func <4 x float> @_Z4signDv4_f(<4 x float> %12)
  %25 = tail call spir_func <4 x float> @_Z3maxDv4_ff(<4 x float> %12, float 1.000000e+00)
  %26 = fmul <4 x float> %25, splat (float 5.000000e-01)
  %27 = fadd <4 x float> %24, %26
  %28 = tail call spir_func <4 x i8> @_Z13convert_char4Dv4_f(<4 x float> %27)
  %29 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 16
  store <4 x i8> %28, ptr addrspace(1) %29, align 4
  %30 = tail call spir_func <4 x i8> @_Z5clampDv4_hhh(<4 x i8> %8, i8 zeroext 9, i8 zeroext -56)
  %31 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 20
  store <4 x i8> %30, ptr addrspace(1) %31, align 4
  %32 = shufflevector <4 x float> %12, <4 x float> poison, <2 x i32> <i32 0, i32 1>
  %33 = tail call spir_func <2 x float> @_Z5ldexpDv2_fi(<2 x float> %32, i32 3)
  %34 = tail call spir_func <2 x i16> @_Z14convert_short2Dv2_f(<2 x float> %33)
  %35 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 24
  store <2 x i16> %34, ptr addrspace(1) %35, align 4
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)

declare spir_func <4 x float> @_Z14convert_float4Dv4_c(<4 x i8>)

declare spir_func <4 x i8> @_Z13convert_char4Dv4_f(<4 x float>)

declare spir_func <4 x float> @_Z5clampDv4_fff(<4 x float>, float, float)

declare spir_func <4 x float> @_Z3mixDv4_fS_f(<4 x float>, <4 x float>, float)

declare spir_func <4 x float> @_Z4stepfDv4_f(float, <4 x float>)

declare spir_func <4 x float> @_Z10smoothstepffDv4_f(float, float, <4 x float>)

declare spir_func <4 x float> @_Z4signDv4_f(<4 x float>)

declare spir_func <4 x float> @_Z3maxDv4_ff(<4 x float>, float)

declare spir_func <4 x i8> @_Z5clampDv4_hhh(<4 x i8>, i8 zeroext, i8 zeroext)

declare spir_func <2 x i16> @_Z14convert_short2Dv2_f(<2 x float>)

declare spir_func <2 x float> @_Z5ldexpDv2_fi(<2 x float>, i32)
