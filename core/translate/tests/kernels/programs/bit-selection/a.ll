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
  %12 = add i32 %4, 30
  %13 = zext i32 %12 to i64
  %14 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %13
  %15 = load i32, ptr addrspace(1) %14, align 4
  %16 = and i32 %8, -2139095041
  %17 = bitcast i32 %16 to float
  %18 = tail call spir_func float @_Z9bitselectfff(float 1.500000e+00, float -2.250000e+00, float %17)
  store float %18, ptr addrspace(1) %11, align 4
  %19 = bitcast i32 %8 to <4 x i8>
  %20 = bitcast i32 %15 to <4 x i8>
  %21 = xor i32 %15, %8
  %22 = bitcast i32 %21 to <4 x i8>
  %23 = tail call spir_func <4 x i8> @_Z6selectDv4_cS_Dv4_h(<4 x i8> %19, <4 x i8> %20, <4 x i8> %22)
  %24 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 4
  store <4 x i8> %23, ptr addrspace(1) %24, align 4
  %25 = and i32 %8, 2
  %26 = tail call spir_func float @_Z6selectffj(float 1.000000e+00, float 2.000000e+00, i32 %25)
  %27 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 8
  store float %26, ptr addrspace(1) %27, align 4
  %28 = tail call spir_func i32 @_Z3anyDv4_c(<4 x i8> %19)
  %29 = bitcast i32 %15 to <2 x i16>
  %30 = tail call spir_func i32 @_Z3allDv2_s(<2 x i16> %29)
  %31 = shl nsw i32 %30, 1
  %32 = add nsw i32 %31, %28
  %33 = sext i32 %8 to i64
  %34 = tail call spir_func i32 @_Z3anyl(i64 %33)
  %35 = shl nsw i32 %34, 2
  %36 = add nsw i32 %32, %35
  %37 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 12
  store i32 %36, ptr addrspace(1) %37, align 4
  %38 = icmp sgt <4 x i8> %19, %20
  %39 = select <4 x i1> %38, <4 x i8> %19, <4 x i8> splat (i8 1)
  %40 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 16
  store <4 x i8> %39, ptr addrspace(1) %40, align 4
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
  %12 = add i32 %4, 30
  %13 = zext i32 %12 to i64
  %14 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %13
  %15 = load i32, ptr addrspace(1) %14, align 4
  %16 = and i32 %8, -2139095041
  %17 = bitcast i32 %16 to float
  %18 = tail call spir_func float @_Z9bitselectfff(float 1.500000e+00, float -2.250000e+00, float %17)
  store float %18, ptr addrspace(1) %11, align 4
  %19 = bitcast i32 %8 to <4 x i8>
  %20 = bitcast i32 %15 to <4 x i8>
  %21 = xor i32 %15, %8
  %22 = bitcast i32 %21 to <4 x i8>
  %23 = tail call spir_func <4 x i8> @_Z6selectDv4_cS_Dv4_h(<4 x i8> %19, <4 x i8> %20, <4 x i8> %22)
  %24 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 4
  store <4 x i8> %23, ptr addrspace(1) %24, align 4
  %25 = and i32 %8, 2
  %26 = tail call spir_func float @_Z6selectffj(float 1.000000e+00, float 2.000000e+00, i32 %25)
  %27 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 8
  store float %26, ptr addrspace(1) %27, align 4
  %28 = tail call spir_func i32 @_Z3anyDv4_c(<4 x i8> %19)
  %29 = bitcast i32 %15 to <2 x i16>
  %30 = tail call spir_func i32 @_Z3allDv2_s(<2 x i16> %29)
  %31 = shl nsw i32 %30, 1
  %32 = add nsw i32 %31, %28
  %33 = sext i32 %8 to i64
  %34 = tail call spir_func i32 @_Z3anyl(i64 %33)
  %35 = shl nsw i32 %34, 2
  %36 = add nsw i32 %32, %35
  %37 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 12
  store i32 %36, ptr addrspace(1) %37, align 4
  %38 = icmp sgt <4 x i8> %19, %20
  %39 = select <4 x i1> %38, <4 x i8> %19, <4 x i8> splat (i8 1)
  %40 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 16
  store <4 x i8> %39, ptr addrspace(1) %40, align 4
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)

declare spir_func float @_Z9bitselectfff(float, float, float)

declare spir_func <4 x i8> @_Z6selectDv4_cS_Dv4_h(<4 x i8>, <4 x i8>, <4 x i8>)

declare spir_func float @_Z6selectffj(float, float, i32)

declare spir_func i32 @_Z3anyDv4_c(<4 x i8>)

declare spir_func i32 @_Z3allDv2_s(<2 x i16>)

declare spir_func i32 @_Z3anyl(i64)
