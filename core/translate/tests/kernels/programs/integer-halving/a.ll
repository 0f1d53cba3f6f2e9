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
  %12 = add i32 %4, 20
  %13 = zext i32 %12 to i64
  %14 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %13
  %15 = load i32, ptr addrspace(1) %14, align 4
  %16 = tail call spir_func i32 @_Z4haddii(i32 %8, i32 %15)
  %17 = tail call spir_func i32 @_Z4haddjj(i32 %8, i32 %15)
  %18 = xor i32 %17, %16
  store i32 %18, ptr addrspace(1) %11, align 4
  %19 = tail call spir_func i32 @_Z5rhaddii(i32 %8, i32 %15)
  %20 = tail call spir_func i32 @_Z5rhaddjj(i32 %8, i32 %15)
  %21 = add i32 %20, %19
  %22 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 4
  store i32 %21, ptr addrspace(1) %22, align 4
  %23 = bitcast i32 %8 to <4 x i8>
  %24 = bitcast i32 %15 to <4 x i8>
  %25 = tail call spir_func <4 x i8> @_Z8abs_diffDv4_cS_(<4 x i8> %23, <4 x i8> %24)
  %26 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 8
  store <4 x i8> %25, ptr addrspace(1) %26, align 4
  %27 = trunc i32 %8 to i16
  %28 = trunc i32 %15 to i16
  %29 = tail call spir_func i32 @_Z8upsamplest(i16 signext %27, i16 zeroext %28)
  %30 = trunc i32 %8 to i8
  %31 = trunc i32 %15 to i8
  %32 = tail call spir_func zeroext i16 @_Z8upsamplehh(i8 zeroext %30, i8 zeroext %31)
  %33 = zext i16 %32 to i32
  %34 = add nsw i32 %29, %33
  %35 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 12
  store i32 %34, ptr addrspace(1) %35, align 4
  %36 = ashr i32 %8, 20
  %37 = ashr i32 %15, 20
  %38 = tail call spir_func i32 @_Z5mad24iii(i32 %36, i32 %37, i32 7)
  %39 = lshr i32 %8, 16
  %40 = lshr i32 %15, 20
  %41 = tail call spir_func i32 @_Z5mul24jj(i32 %39, i32 %40)
  %42 = add i32 %41, %38
  %43 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 16
  store i32 %42, ptr addrspace(1) %43, align 4
  %44 = bitcast i32 %8 to <2 x i16>
  %45 = bitcast i32 %15 to <2 x i16>
  %46 = tail call spir_func <2 x i16> @_Z7sub_satDv2_sS_(<2 x i16> %44, <2 x i16> %45)
  %47 = bitcast <2 x i16> %46 to i32
  %48 = tail call spir_func i32 @_Z3ctzj(i32 %8)
  %49 = add i32 %48, %47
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
  %12 = add i32 %4, 20
  %13 = zext i32 %12 to i64
  %14 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %13
  %15 = load i32, ptr addrspace(1) %14, align 4
  %16 = tail call spir_func i32 @_Z4haddii(i32 %8, i32 %15)
  %17 = tail call spir_func i32 @_Z4haddjj(i32 %8, i32 %15)
  %18 = xor i32 %17, %16
  store i32 %18, ptr addrspace(1) %11, align 4
  %19 = tail call spir_func i32 @_Z5rhaddii(i32 %8, i32 %15)
  %20 = tail call spir_func i32 @_Z5rhaddjj(i32 %8, i32 %15)
  %21 = add i32 %20, %19
  %22 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 4
  store i32 %21, ptr addrspace(1) %22, align 4
  %23 = bitcast i32 %8 to <4 x i8>
  %24 = bitcast i32 %15 to <4 x i8>
  %25 = tail call spir_func <4 x i8> @_Z8abs_diffDv4_cS_(<4 x i8> %23, <4 x i8> %24)
  %26 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 8
  store <4 x i8> %25, ptr addrspace(1) %26, align 4
  %27 = trunc i32 %8 to i16
  %28 = trunc i32 %15 to i16
  %29 = tail call spir_func i32 @_Z8upsamplest(i16 signext %27, i16 zeroext %28)
  %30 = trunc i32 %8 to i8
  %31 = trunc i32 %15 to i8
  %32 = tail call spir_func zeroext i16 @_Z8upsamplehh(i8 zeroext %30, i8 zeroext %31)
  %33 = zext i16 %32 to i32
  %34 = add nsw i32 %29, %33
  %35 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 12
  store i32 %34, ptr addrspace(1) %35, align 4
  %36 = ashr i32 %8, 20
  %37 = ashr i32 %15, 20
  %38 = tail call spir_func i32 @_Z5mad24iii(i32 %36, i32 %37, i32 7)
  %39 = lshr i32 %8, 16
  %40 = lshr i32 %15, 20
  %41 = tail call spir_func i32 @_Z5mul24jj(i32 %39, i32 %40)
  %42 = add i32 %41, %38
  %43 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 16
  store i32 %42, ptr addrspace(1) %43, align 4
  %44 = bitcast i32 %8 to <2 x i16>
  %45 = bitcast i32 %15 to <2 x i16>
  %46 = tail call spir_func <2 x i16> @_Z7sub_satDv2_sS_(<2 x i16> %44, <2 x i16> %45)
  %47 = bitcast <2 x i16> %46 to i32
  %48 = tail call spir_func i32 @_Z3ctzj(i32 %8)
  %49 = add i32 %48, %47
  %50 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 20
  store i32 %49, ptr addrspace(1) %50, align 4
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)

declare spir_func i32 @_Z4haddii(i32, i32)

declare spir_func i32 @_Z4haddjj(i32, i32)

declare spir_func i32 @_Z5rhaddii(i32, i32)

declare spir_func i32 @_Z5rhaddjj(i32, i32)

declare spir_func <4 x i8> @_Z8abs_diffDv4_cS_(<4 x i8>, <4 x i8>)

declare spir_func i32 @_Z8upsamplest(i16 signext, i16 zeroext)

declare spir_func zeroext i16 @_Z8upsamplehh(i8 zeroext, i8 zeroext)

declare spir_func i32 @_Z5mad24iii(i32, i32, i32)

declare spir_func i32 @_Z5mul24jj(i32, i32)

declare spir_func <2 x i16> @_Z7sub_satDv2_sS_(<2 x i16>, <2 x i16>)

declare spir_func i32 @_Z3ctzj(i32)
