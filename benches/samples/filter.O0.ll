; ModuleID = 'filter.cl'
source_filename = "filter.cl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

%struct.Settings = type { <4 x float>, i32, float, [8 x i8] }

@falloff = dso_local addrspace(2) constant [4 x float] [float 1.000000e+00, float 0x3FE3333340000000, float 2.500000e-01, float 0x3FA99999A0000000], align 4

; Function Attrs: convergent noinline norecurse nounwind optnone
define dso_local spir_func float @luminance(<4 x float> noundef %0) #0 {
  %2 = alloca <4 x float>, align 16
  %3 = alloca <3 x float>, align 16
  store <4 x float> %0, ptr %2, align 16
  %4 = load <4 x float>, ptr %2, align 16
  %5 = shufflevector <4 x float> %4, <4 x float> poison, <3 x i32> <i32 0, i32 1, i32 2>
  store <4 x float> <float 0x3FCB367A00000000, float 0x3FE6E2EB20000000, float 0x3FB27BB300000000, float undef>, ptr %3, align 16
  %6 = load <4 x float>, ptr %3, align 16
  %7 = shufflevector <4 x float> %6, <4 x float> poison, <3 x i32> <i32 0, i32 1, i32 2>
  %8 = call spir_func float @_Z3dotDv3_fS_(<3 x float> noundef %5, <3 x float> noundef %7) #5
  ret float %8
}

; Function Attrs: convergent nounwind willreturn memory(none)
declare dso_local spir_func float @_Z3dotDv3_fS_(<3 x float> noundef, <3 x float> noundef) #1

; Function Attrs: convergent noinline norecurse nounwind optnone
define dso_local spir_kernel void @smooth(ptr addrspace(1) noundef align 16 %0, ptr addrspace(1) noundef align 16 %1, ptr addrspace(2) noundef align 16 %2, i32 noundef %3) #2 !kernel_arg_addr_space !4 !kernel_arg_access_qual !5 !kernel_arg_type !6 !kernel_arg_base_type !7 !kernel_arg_type_qual !8 {
  %5 = alloca ptr addrspace(1), align 8
  %6 = alloca ptr addrspace(1), align 8
  %7 = alloca ptr addrspace(2), align 8
  %8 = alloca i32, align 4
  %9 = alloca i32, align 4
  %10 = alloca i32, align 4
  %11 = alloca <4 x float>, align 16
  %12 = alloca float, align 4
  %13 = alloca i32, align 4
  %14 = alloca <4 x float>, align 16
  %15 = alloca float, align 4
  %16 = alloca float, align 4
  store ptr addrspace(1) %0, ptr %5, align 8
  store ptr addrspace(1) %1, ptr %6, align 8
  store ptr addrspace(2) %2, ptr %7, align 8
  store i32 %3, ptr %8, align 4
  %17 = call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #5
  %18 = trunc i64 %17 to i32
  store i32 %18, ptr %9, align 4
  %19 = call spir_func i64 @_Z13get_global_idj(i32 noundef 1) #5
  %20 = load i32, ptr %8, align 4
  %21 = sext i32 %20 to i64
  %22 = mul i64 %19, %21
  %23 = trunc i64 %22 to i32
  store i32 %23, ptr %10, align 4
  store <4 x float> zeroinitializer, ptr %11, align 16
  store float 0.000000e+00, ptr %12, align 4
  %24 = load ptr addrspace(2), ptr %7, align 8
  %25 = getelementptr inbounds %struct.Settings, ptr addrspace(2) %24, i32 0, i32 1
  %26 = load i32, ptr addrspace(2) %25, align 16
  %27 = sub nsw i32 0, %26
  store i32 %27, ptr %13, align 4
  br label %28

28:                                               ; preds = %85, %4
  %29 = load i32, ptr %13, align 4
  %30 = load ptr addrspace(2), ptr %7, align 8
  %31 = getelementptr inbounds %struct.Settings, ptr addrspace(2) %30, i32 0, i32 1
  %32 = load i32, ptr addrspace(2) %31, align 16
  %33 = icmp sle i32 %29, %32
  br i1 %33, label %34, label %88

34:                                               ; preds = %28
  %35 = load ptr addrspace(1), ptr %6, align 8
  %36 = load i32, ptr %10, align 4
  %37 = load i32, ptr %9, align 4
  %38 = load i32, ptr %13, align 4
  %39 = add nsw i32 %37, %38
  %40 = load i32, ptr %8, align 4
  %41 = sub nsw i32 %40, 1
  %42 = call spir_func i32 @_Z5clampiii(i32 noundef %39, i32 noundef 0, i32 noundef %41) #5
  %43 = add nsw i32 %36, %42
  %44 = sext i32 %43 to i64
  %45 = getelementptr inbounds <4 x float>, ptr addrspace(1) %35, i64 %44
  %46 = load <4 x float>, ptr addrspace(1) %45, align 16
  store <4 x float> %46, ptr %14, align 16
  %47 = load <4 x float>, ptr %14, align 16
  %48 = call spir_func float @luminance(<4 x float> noundef %47) #6
  %49 = load ptr addrspace(1), ptr %6, align 8
  %50 = load i32, ptr %10, align 4
  %51 = load i32, ptr %9, align 4
  %52 = add nsw i32 %50, %51
  %53 = sext i32 %52 to i64
  %54 = getelementptr inbounds <4 x float>, ptr addrspace(1) %49, i64 %53
  %55 = load <4 x float>, ptr addrspace(1) %54, align 16
  %56 = call spir_func float @luminance(<4 x float> noundef %55) #6
  %57 = fsub float %48, %56
  %58 = call spir_func float @_Z4fabsf(float noundef %57) #5
  store float %58, ptr %15, align 4
  %59 = load float, ptr %15, align 4
  %60 = load ptr addrspace(2), ptr %7, align 8
  %61 = getelementptr inbounds %struct.Settings, ptr addrspace(2) %60, i32 0, i32 2
  %62 = load float, ptr addrspace(2) %61, align 4
  %63 = fcmp ogt float %59, %62
  br i1 %63, label %64, label %65

64:                                               ; preds = %34
  br label %85

65:                                               ; preds = %34
  %66 = load i32, ptr %13, align 4
  %67 = call spir_func i32 @_Z3absi(i32 noundef %66) #5
  %68 = and i32 %67, 3
  %69 = zext i32 %68 to i64
  %70 = getelementptr inbounds [4 x float], ptr addrspace(2) @falloff, i64 0, i64 %69
  %71 = load float, ptr addrspace(2) %70, align 4
  %72 = load float, ptr %15, align 4
  %73 = fneg float %72
  %74 = call spir_func float @_Z3expf(float noundef %73) #5
  %75 = fmul float %71, %74
  store float %75, ptr %16, align 4
  %76 = load float, ptr %16, align 4
  %77 = insertelement <4 x float> poison, float %76, i64 0
  %78 = shufflevector <4 x float> %77, <4 x float> poison, <4 x i32> zeroinitializer
  %79 = load <4 x float>, ptr %14, align 16
  %80 = load <4 x float>, ptr %11, align 16
  %81 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %78, <4 x float> %79, <4 x float> %80)
  store <4 x float> %81, ptr %11, align 16
  %82 = load float, ptr %16, align 4
  %83 = load float, ptr %12, align 4
  %84 = fadd float %83, %82
  store float %84, ptr %12, align 4
  br label %85

85:                                               ; preds = %65, %64
  %86 = load i32, ptr %13, align 4
  %87 = add nsw i32 %86, 1
  store i32 %87, ptr %13, align 4
  br label %28

88:                                               ; preds = %28
  %89 = load ptr addrspace(2), ptr %7, align 8
  %90 = getelementptr inbounds %struct.Settings, ptr addrspace(2) %89, i32 0, i32 0
  %91 = load <4 x float>, ptr addrspace(2) %90, align 16
  %92 = load <4 x float>, ptr %11, align 16
  %93 = fmul <4 x float> %91, %92
  %94 = load float, ptr %12, align 4
  %95 = insertelement <4 x float> poison, float %94, i64 0
  %96 = shufflevector <4 x float> %95, <4 x float> poison, <4 x i32> zeroinitializer
  %97 = fdiv <4 x float> %93, %96, !fpmath !9
  %98 = load ptr addrspace(1), ptr %5, align 8
  %99 = load i32, ptr %10, align 4
  %100 = load i32, ptr %9, align 4
  %101 = add nsw i32 %99, %100
  %102 = sext i32 %101 to i64
  %103 = getelementptr inbounds <4 x float>, ptr addrspace(1) %98, i64 %102
  store <4 x float> %97, ptr addrspace(1) %103, align 16
  ret void
}

; Function Attrs: convergent nounwind willreturn memory(none)
declare dso_local spir_func i64 @_Z13get_global_idj(i32 noundef) #1

; Function Attrs: convergent nounwind willreturn memory(none)
declare dso_local spir_func i32 @_Z5clampiii(i32 noundef, i32 noundef, i32 noundef) #1

; Function Attrs: convergent nounwind willreturn memory(none)
declare dso_local spir_func float @_Z4fabsf(float noundef) #1

; Function Attrs: convergent nounwind willreturn memory(none)
declare dso_local spir_func i32 @_Z3absi(i32 noundef) #1

; Function Attrs: convergent nounwind willreturn memory(none)
declare dso_local spir_func float @_Z3expf(float noundef) #1

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare <4 x float> @llvm.fmuladd.v4f32(<4 x float>, <4 x float>, <4 x float>) #3

; Function Attrs: convergent noinline norecurse nounwind optnone
define dso_local spir_kernel void @histogram(ptr addrspace(1) noundef align 4 %0, ptr addrspace(1) noundef align 16 %1, ptr addrspace(3) noundef align 4 %2) #2 !kernel_arg_addr_space !10 !kernel_arg_access_qual !11 !kernel_arg_type !12 !kernel_arg_base_type !13 !kernel_arg_type_qual !14 {
  %4 = alloca ptr addrspace(1), align 8
  %5 = alloca ptr addrspace(1), align 8
  %6 = alloca ptr addrspace(3), align 8
  %7 = alloca i32, align 4
  store ptr addrspace(1) %0, ptr %4, align 8
  store ptr addrspace(1) %1, ptr %5, align 8
  store ptr addrspace(3) %2, ptr %6, align 8
  %8 = call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #5
  %9 = trunc i64 %8 to i32
  store i32 %9, ptr %7, align 4
  %10 = load ptr addrspace(3), ptr %6, align 8
  %11 = load i32, ptr %7, align 4
  %12 = zext i32 %11 to i64
  %13 = getelementptr inbounds i32, ptr addrspace(3) %10, i64 %12
  store i32 0, ptr addrspace(3) %13, align 4
  call spir_func void @_Z7barrierj(i32 noundef 1) #6
  %14 = load ptr addrspace(3), ptr %6, align 8
  %15 = load ptr addrspace(1), ptr %5, align 8
  %16 = call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #5
  %17 = getelementptr inbounds <4 x float>, ptr addrspace(1) %15, i64 %16
  %18 = load <4 x float>, ptr addrspace(1) %17, align 16
  %19 = call spir_func float @luminance(<4 x float> noundef %18) #6
  %20 = fmul float 2.550000e+02, %19
  %21 = call spir_func zeroext i8 @_Z17convert_uchar_satf(float noundef %20) #5
  %22 = zext i8 %21 to i64
  %23 = getelementptr inbounds i32, ptr addrspace(3) %14, i64 %22
  %24 = call spir_func i32 @_Z10atomic_incPU3AS3Vj(ptr addrspace(3) noundef %23) #6
  call spir_func void @_Z7barrierj(i32 noundef 1) #6
  %25 = load ptr addrspace(3), ptr %6, align 8
  %26 = load i32, ptr %7, align 4
  %27 = zext i32 %26 to i64
  %28 = getelementptr inbounds i32, ptr addrspace(3) %25, i64 %27
  %29 = load i32, ptr addrspace(3) %28, align 4
  %30 = icmp ne i32 %29, 0
  br i1 %30, label %31, label %42

31:                                               ; preds = %3
  %32 = load ptr addrspace(1), ptr %4, align 8
  %33 = load i32, ptr %7, align 4
  %34 = zext i32 %33 to i64
  %35 = getelementptr inbounds i32, ptr addrspace(1) %32, i64 %34
  %36 = load ptr addrspace(3), ptr %6, align 8
  %37 = load i32, ptr %7, align 4
  %38 = zext i32 %37 to i64
  %39 = getelementptr inbounds i32, ptr addrspace(3) %36, i64 %38
  %40 = load i32, ptr addrspace(3) %39, align 4
  %41 = call spir_func i32 @_Z10atomic_addPU3AS1Vjj(ptr addrspace(1) noundef %35, i32 noundef %40) #6
  br label %42

42:                                               ; preds = %31, %3
  ret void
}

; Function Attrs: convergent nounwind willreturn memory(none)
declare dso_local spir_func i64 @_Z12get_local_idj(i32 noundef) #1

; Function Attrs: convergent nounwind
declare dso_local spir_func void @_Z7barrierj(i32 noundef) #4

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z10atomic_incPU3AS3Vj(ptr addrspace(3) noundef) #4

; Function Attrs: convergent nounwind willreturn memory(none)
declare dso_local spir_func zeroext i8 @_Z17convert_uchar_satf(float noundef) #1

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z10atomic_addPU3AS1Vjj(ptr addrspace(1) noundef, i32 noundef) #4

; Function Attrs: convergent noinline norecurse nounwind optnone
define dso_local spir_kernel void @quantise(ptr addrspace(1) noundef align 4 %0, ptr addrspace(1) noundef align 16 %1, i32 noundef %2) #2 !kernel_arg_addr_space !15 !kernel_arg_access_qual !11 !kernel_arg_type !16 !kernel_arg_base_type !17 !kernel_arg_type_qual !14 {
  %4 = alloca ptr addrspace(1), align 8
  %5 = alloca ptr addrspace(1), align 8
  %6 = alloca i32, align 4
  %7 = alloca i64, align 8
  %8 = alloca i32, align 4
  %9 = alloca <4 x float>, align 16
  %10 = alloca float, align 4
  store ptr addrspace(1) %0, ptr %4, align 8
  store ptr addrspace(1) %1, ptr %5, align 8
  store i32 %2, ptr %6, align 4
  %11 = call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #5
  store i64 %11, ptr %7, align 8
  %12 = load i32, ptr %6, align 4
  %13 = load i64, ptr %7, align 8
  %14 = trunc i64 %13 to i32
  %15 = xor i32 %12, %14
  %16 = mul i32 %15, -1640531535
  store i32 %16, ptr %8, align 4
  %17 = load i32, ptr %8, align 4
  %18 = lshr i32 %17, 15
  %19 = load i32, ptr %8, align 4
  %20 = xor i32 %19, %18
  store i32 %20, ptr %8, align 4
  %21 = load ptr addrspace(1), ptr %5, align 8
  %22 = load i64, ptr %7, align 8
  %23 = getelementptr inbounds <4 x float>, ptr addrspace(1) %21, i64 %22
  %24 = load <4 x float>, ptr addrspace(1) %23, align 16
  store <4 x float> %24, ptr %9, align 16
  %25 = load <4 x float>, ptr %9, align 16
  %26 = extractelement <4 x float> %25, i64 3
  %27 = fcmp ogt float %26, 0.000000e+00
  br i1 %27, label %28, label %33

28:                                               ; preds = %3
  %29 = load i32, ptr %8, align 4
  %30 = and i32 %29, 255
  %31 = uitofp i32 %30 to float
  %32 = fdiv float %31, 2.560000e+02, !fpmath !9
  br label %34

33:                                               ; preds = %3
  br label %34

34:                                               ; preds = %33, %28
  %35 = phi float [ %32, %28 ], [ 5.000000e-01, %33 ]
  store float %35, ptr %10, align 4
  %36 = load <4 x float>, ptr %9, align 16
  %37 = call spir_func <4 x float> @_Z4sqrtDv4_f(<4 x float> noundef %36) #5, !fpmath !18
  %38 = load float, ptr %10, align 4
  %39 = insertelement <4 x float> poison, float %38, i64 0
  %40 = shufflevector <4 x float> %39, <4 x float> poison, <4 x i32> zeroinitializer
  %41 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> <float 2.550000e+02, float 2.550000e+02, float 2.550000e+02, float 2.550000e+02>, <4 x float> %37, <4 x float> %40)
  %42 = call spir_func <4 x i8> @_Z18convert_uchar4_satDv4_f(<4 x float> noundef %41) #5
  %43 = load ptr addrspace(1), ptr %4, align 8
  %44 = load i64, ptr %7, align 8
  %45 = getelementptr inbounds <4 x i8>, ptr addrspace(1) %43, i64 %44
  store <4 x i8> %42, ptr addrspace(1) %45, align 4
  ret void
}

; Function Attrs: convergent nounwind willreturn memory(none)
declare dso_local spir_func <4 x i8> @_Z18convert_uchar4_satDv4_f(<4 x float> noundef) #1

; Function Attrs: convergent nounwind willreturn memory(none)
declare dso_local spir_func <4 x float> @_Z4sqrtDv4_f(<4 x float> noundef) #1

attributes #0 = { convergent noinline norecurse nounwind optnone "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #1 = { convergent nounwind willreturn memory(none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #2 = { convergent noinline norecurse nounwind optnone "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #3 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { convergent nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #5 = { convergent nounwind willreturn memory(none) }
attributes #6 = { convergent nounwind }

!llvm.module.flags = !{!0, !1}
!opencl.ocl.version = !{!2}
!opencl.spir.version = !{!2}
!llvm.ident = !{!3}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 1, i32 2}
!3 = !{!"Debian clang version 19.1.7 (3~deb12u1)"}
!4 = !{i32 1, i32 1, i32 2, i32 0}
!5 = !{!"none", !"none", !"none", !"none"}
!6 = !{!"float4*", !"float4*", !"Settings*", !"int"}
!7 = !{!"float __attribute__((ext_vector_type(4)))*", !"float __attribute__((ext_vector_type(4)))*", !"Settings*", !"int"}
!8 = !{!"", !"const", !"const", !""}
!9 = !{float 2.500000e+00}
!10 = !{i32 1, i32 1, i32 3}
!11 = !{!"none", !"none", !"none"}
!12 = !{!"uint*", !"float4*", !"uint*"}
!13 = !{!"uint*", !"float __attribute__((ext_vector_type(4)))*", !"uint*"}
!14 = !{!"", !"const", !""}
!15 = !{i32 1, i32 1, i32 0}
!16 = !{!"uchar4*", !"float4*", !"uint"}
!17 = !{!"uchar __attribute__((ext_vector_type(4)))*", !"float __attribute__((ext_vector_type(4)))*", !"uint"}
!18 = !{float 3.000000e+00}
