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
  %12 = sext i32 %8 to i64
  %13 = add i32 %4, -7
  %14 = zext i32 %13 to i64
  %15 = mul nsw i64 %14, %12
  %16 = tail call spir_func i32 @_Z16convert_uint_satl(i64 %15)
  %17 = tail call spir_func i32 @_Z15convert_int_satm(i64 %15)
  %18 = xor i32 %17, %16
  store i32 %18, ptr addrspace(1) %11, align 4
  %19 = trunc i32 %8 to i8
  %20 = tail call spir_func i64 @_Z17convert_ulong_satc(i8 signext %19)
  %21 = tail call spir_func i64 @_Z16convert_long_sath(i8 zeroext %19)
  %22 = add i64 %21, %20
  %23 = trunc i64 %22 to i32
  %24 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 4
  store i32 %23, ptr addrspace(1) %24, align 4
  %25 = tail call spir_func zeroext i8 @_Z17convert_uchar_satc(i8 signext %19)
  %26 = zext i8 %25 to i32
  %27 = tail call spir_func signext i8 @_Z16convert_char_sath(i8 zeroext %19)
  %28 = sext i8 %27 to i32
  %29 = add nsw i32 %28, %26
  %30 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 8
  store i32 %29, ptr addrspace(1) %30, align 4
  %31 = bitcast i64 %15 to <2 x i32>
  %32 = tail call spir_func <2 x i16> @_Z19convert_ushort2_satDv2_i(<2 x i32> %31)
  %33 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 12
  store <2 x i16> %32, ptr addrspace(1) %33, align 4
  %34 = tail call spir_func zeroext i16 @_Z18convert_ushort_satc(i8 signext %19)
  %35 = zext i16 %34 to i32
  %36 = trunc i32 %8 to i16
  %37 = tail call spir_func i32 @_Z12convert_uints(i16 signext %36)
  %38 = add i32 %37, %35
  %39 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 16
  store i32 %38, ptr addrspace(1) %39, align 4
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
  %12 = sext i32 %8 to i64
  %13 = add i32 %4, -7
  %14 = zext i32 %13 to i64
  %15 = mul nsw i64 %14, %12
  %16 = tail call spir_func i32 @_Z16convert_uint_satl(i64 %15)
  %17 = tail call spir_func i32 @_Z15convert_int_satm(i64 %15)
  %18 = xor i32 %17, %16
  store i32 %18, ptr addrspace(1) %11, align 4
  %19 = trunc i32 %8 to i8
  %20 = tail call spir_func i64 @_Z17convert_ulong_satc(i8 signext %19)
  %21 = tail call spir_func i64 @_Z16convert_long_sath(i8 zeroext %19)
  %22 = add i64 %21, %20
  %23 = trunc i64 %22 to i32
  %24 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 4
  store i32 %23, ptr addrspace(1) %24, align 4
  %25 = tail call spir_func zeroext i8 @_Z17convert_uchar_satc(i8 signext %19)
  %26 = zext i8 %25 to i32
  %27 = tail call spir_func signext i8 @_Z16convert_char_sath(i8 zeroext %19)
  %28 = sext i8 %27 to i32
  %29 = add nsw i32 %28, %26
  %30 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 8
  store i32 %29, ptr addrspace(1) %30, align 4
  %31 = bitcast i64 %15 to <2 x i32>
  %32 = tail call spir_func <2 x i16> @_Z19convert_ushort2_satDv2_i(<2 x i32> %31)
  %33 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 12
  store <2 x i16> %32, ptr addrspace(1) %33, align 4
  %34 = tail call spir_func zeroext i16 @_Z18convert_ushort_satc(i8 signext %19)
  %35 = zext i16 %34 to i32
  %36 = trunc i32 %8 to i16
  %37 = tail call spir_func i32 @_Z12convert_uints(i16 signext %36)
  %38 = add i32 %37, %35
  %39 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 16
  store i32 %38, ptr addrspace(1) %39, align 4
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)

declare spir_func i32 @_Z16convert_uint_satl(i64)

declare spir_func i32 @_Z15convert_int_satm(i64)

declare spir_func i64 @_Z17convert_ulong_satc(i8 signext)

declare spir_func i64 @_Z16convert_long_sath(i8 zeroext)

declare spir_func zeroext i8 @_Z17convert_uchar_satc(i8 signext)

declare spir_func signext i8 @_Z16convert_char_sath(i8 zeroext)

declare spir_func <2 x i16> @_Z19convert_ushort2_satDv2_i(<2 x i32>)

declare spir_func zeroext i16 @_Z18convert_ushort_satc(i8 signext)

declare spir_func i32 @_Z12convert_uints(i16 signext)
