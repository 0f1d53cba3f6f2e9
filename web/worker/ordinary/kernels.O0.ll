; ModuleID = 'kernels.cl'
source_filename = "kernels.cl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G1"
target triple = "spirv64"

%struct.Particle = type { <4 x float>, float, i8, [3 x i16] }

@weights = addrspace(2) constant [2 x [3 x float]] [[3 x float] [float 2.500000e-01, float 5.000000e-01, float 2.500000e-01], [3 x float] [float -1.000000e+00, float 0.000000e+00, float 1.000000e+00]], align 4
@reduce.bins = internal addrspace(3) global [16 x i32] undef, align 4
@__const.particles.steps = private unnamed_addr addrspace(2) constant [4 x i32] [i32 1, i32 3, i32 9, i32 27], align 4
@.str = private unnamed_addr addrspace(2) constant [13 x i8] c"%d is light\0A\00", align 1

; Function Attrs: convergent noinline norecurse nounwind optnone
define spir_kernel void @image(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %0, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %1, i32 noundef %2, i32 noundef %3) #0 !kernel_arg_addr_space !4 !kernel_arg_access_qual !5 !kernel_arg_type !6 !kernel_arg_base_type !6 !kernel_arg_type_qual !7 {
  %5 = alloca target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), align 8
  %6 = alloca target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1), align 8
  %7 = alloca i32, align 4
  %8 = alloca i32, align 4
  store target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %0, ptr %5, align 8
  store target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %1, ptr %6, align 8
  store i32 %2, ptr %7, align 4
  store i32 %3, ptr %8, align 4
  %9 = load target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), ptr %5, align 8
  %10 = load target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1), ptr %6, align 8
  %11 = load i32, ptr %7, align 4
  %12 = load i32, ptr %8, align 4
  call spir_func void @__clang_ocl_kern_imp_image(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %9, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %10, i32 noundef %11, i32 noundef %12) #8
  ret void
}

; Function Attrs: convergent noinline norecurse nounwind optnone
define spir_func void @__clang_ocl_kern_imp_image(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %0, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %1, i32 noundef %2, i32 noundef %3) #0 !kernel_arg_addr_space !4 !kernel_arg_access_qual !5 !kernel_arg_type !6 !kernel_arg_base_type !6 !kernel_arg_type_qual !7 {
  %5 = alloca target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), align 8
  %6 = alloca target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1), align 8
  %7 = alloca i32, align 4
  %8 = alloca i32, align 4
  %9 = alloca <2 x i32>, align 8
  %10 = alloca <2 x i32>, align 8
  %11 = alloca <4 x float>, align 16
  %12 = alloca i32, align 4
  %13 = alloca <2 x i32>, align 8
  %14 = alloca <4 x i32>, align 16
  store target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %0, ptr %5, align 8
  store target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %1, ptr %6, align 8
  store i32 %2, ptr %7, align 4
  store i32 %3, ptr %8, align 4
  %15 = call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #9
  %16 = trunc i64 %15 to i32
  %17 = insertelement <2 x i32> poison, i32 %16, i32 0
  %18 = call spir_func i64 @_Z13get_global_idj(i32 noundef 1) #9
  %19 = trunc i64 %18 to i32
  %20 = insertelement <2 x i32> %17, i32 %19, i32 1
  store <2 x i32> %20, ptr %10, align 8
  %21 = load <2 x i32>, ptr %10, align 8
  store <2 x i32> %21, ptr %9, align 8
  %22 = load <2 x i32>, ptr %9, align 8
  %23 = extractelement <2 x i32> %22, i64 0
  %24 = load i32, ptr %7, align 4
  %25 = icmp sge i32 %23, %24
  br i1 %25, label %32, label %26

26:                                               ; preds = %4
  %27 = load <2 x i32>, ptr %9, align 8
  %28 = extractelement <2 x i32> %27, i64 1
  %29 = load target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), ptr %5, align 8
  %30 = call spir_func i32 @_Z16get_image_height14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %29) #9
  %31 = icmp sge i32 %28, %30
  br i1 %31, label %32, label %33

32:                                               ; preds = %26, %4
  br label %112

33:                                               ; preds = %26
  store <4 x float> zeroinitializer, ptr %11, align 16
  store i32 -1, ptr %12, align 4
  br label %34

34:                                               ; preds = %60, %33
  %35 = load i32, ptr %12, align 4
  %36 = icmp sle i32 %35, 1
  br i1 %36, label %37, label %63

37:                                               ; preds = %34
  %38 = load i32, ptr %8, align 4
  %39 = and i32 %38, 1
  %40 = zext i32 %39 to i64
  %41 = getelementptr inbounds nuw [2 x [3 x float]], ptr addrspace(2) @weights, i64 0, i64 %40
  %42 = load i32, ptr %12, align 4
  %43 = add nsw i32 %42, 1
  %44 = sext i32 %43 to i64
  %45 = getelementptr inbounds [3 x float], ptr addrspace(2) %41, i64 0, i64 %44
  %46 = load float, ptr addrspace(2) %45, align 4
  %47 = insertelement <4 x float> poison, float %46, i64 0
  %48 = shufflevector <4 x float> %47, <4 x float> poison, <4 x i32> zeroinitializer
  %49 = load target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), ptr %5, align 8
  %50 = call spir_func target("spirv.Sampler") @__translate_sampler_initializer(i32 18)
  %51 = load <2 x i32>, ptr %9, align 8
  %52 = load i32, ptr %12, align 4
  %53 = insertelement <2 x i32> poison, i32 %52, i32 0
  %54 = insertelement <2 x i32> %53, i32 0, i32 1
  store <2 x i32> %54, ptr %13, align 8
  %55 = load <2 x i32>, ptr %13, align 8
  %56 = add <2 x i32> %51, %55
  %57 = call spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %49, target("spirv.Sampler") %50, <2 x i32> noundef %56) #10
  %58 = load <4 x float>, ptr %11, align 16
  %59 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %48, <4 x float> %57, <4 x float> %58)
  store <4 x float> %59, ptr %11, align 16
  br label %60

60:                                               ; preds = %37
  %61 = load i32, ptr %12, align 4
  %62 = add nsw i32 %61, 1
  store i32 %62, ptr %12, align 4
  br label %34

63:                                               ; preds = %34
  %64 = load <4 x float>, ptr %11, align 16
  %65 = shufflevector <4 x float> %64, <4 x float> poison, <3 x i32> <i32 2, i32 1, i32 0>
  %66 = call spir_func <3 x float> @_Z9normalizeDv3_f(<3 x float> noundef %65) #9
  %67 = load <4 x float>, ptr %11, align 16
  %68 = load <4 x float>, ptr %11, align 16
  %69 = call spir_func float @_Z3dotDv4_fS_(<4 x float> noundef %67, <4 x float> noundef %68) #9
  %70 = insertelement <3 x float> poison, float %69, i64 0
  %71 = shufflevector <3 x float> %70, <3 x float> poison, <3 x i32> zeroinitializer
  %72 = load target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), ptr %5, align 8
  %73 = call spir_func target("spirv.Sampler") @__translate_sampler_initializer(i32 18)
  %74 = load <2 x i32>, ptr %9, align 8
  %75 = call spir_func <4 x i32> @_Z12read_imageui14ocl_image2d_ro11ocl_samplerDv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %72, target("spirv.Sampler") %73, <2 x i32> noundef %74) #10
  store <4 x i32> %75, ptr %14, align 16
  %76 = load <4 x i32>, ptr %14, align 16
  %77 = extractelement <4 x i32> %76, i64 0
  %78 = uitofp i32 %77 to float
  %79 = insertelement <3 x float> poison, float %78, i64 0
  %80 = shufflevector <3 x float> %79, <3 x float> poison, <3 x i32> zeroinitializer
  %81 = call <3 x float> @llvm.fmuladd.v3f32(<3 x float> %66, <3 x float> %71, <3 x float> %80)
  %82 = load <4 x float>, ptr %11, align 16
  %83 = shufflevector <3 x float> %81, <3 x float> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 poison>
  %84 = shufflevector <4 x float> %82, <4 x float> %83, <4 x i32> <i32 4, i32 5, i32 6, i32 3>
  store <4 x float> %84, ptr %11, align 16
  %85 = load i32, ptr %8, align 4
  %86 = load <4 x float>, ptr %11, align 16
  %87 = extractelement <4 x float> %86, i64 3
  %88 = call spir_func float @apply(i32 noundef %85, float noundef %87) #11
  %89 = load i32, ptr %7, align 4
  %90 = icmp sgt i32 %89, 8
  %91 = zext i1 %90 to i64
  %92 = select i1 %90, float 2.000000e+00, float 5.000000e-01
  %93 = fmul float %88, %92
  %94 = load <4 x float>, ptr %11, align 16
  %95 = insertelement <4 x float> %94, float %93, i64 3
  store <4 x float> %95, ptr %11, align 16
  %96 = load target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1), ptr %6, align 8
  %97 = load <2 x i32>, ptr %9, align 8
  %98 = load <4 x float>, ptr %11, align 16
  %99 = load <4 x float>, ptr %11, align 16
  %100 = call spir_func <4 x float> @_Z4fmaxDv4_ff(<4 x float> noundef %99, float noundef 5.000000e-01) #9
  %101 = load <4 x float>, ptr %11, align 16
  %102 = fcmp olt <4 x float> %101, zeroinitializer
  %103 = sext <4 x i1> %102 to <4 x i32>
  %104 = load <4 x float>, ptr %11, align 16
  %105 = fcmp ogt <4 x float> %104, splat (float -1.000000e+00)
  %106 = sext <4 x i1> %105 to <4 x i32>
  %107 = icmp ne <4 x i32> %103, zeroinitializer
  %108 = icmp ne <4 x i32> %106, zeroinitializer
  %109 = and <4 x i1> %107, %108
  %110 = sext <4 x i1> %109 to <4 x i32>
  %111 = call spir_func <4 x float> @_Z6selectDv4_fS_Dv4_i(<4 x float> noundef %98, <4 x float> noundef %100, <4 x i32> noundef %110) #9
  call spir_func void @_Z12write_imagef14ocl_image2d_woDv2_iDv4_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %96, <2 x i32> noundef %97, <4 x float> noundef %111) #11
  br label %112

112:                                              ; preds = %63, %32
  ret void
}

; Function Attrs: convergent noinline norecurse nounwind optnone
define spir_kernel void @reduce(ptr addrspace(1) noalias noundef align 4 %0, ptr addrspace(1) noundef align 4 %1, ptr addrspace(3) noundef align 4 %2, i64 noundef %3) #0 !kernel_arg_addr_space !8 !kernel_arg_access_qual !9 !kernel_arg_type !10 !kernel_arg_base_type !10 !kernel_arg_type_qual !11 !reqd_work_group_size !12 {
  %5 = alloca ptr addrspace(1), align 8
  %6 = alloca ptr addrspace(1), align 8
  %7 = alloca ptr addrspace(3), align 8
  %8 = alloca i64, align 8
  store ptr addrspace(1) %0, ptr %5, align 8
  store ptr addrspace(1) %1, ptr %6, align 8
  store ptr addrspace(3) %2, ptr %7, align 8
  store i64 %3, ptr %8, align 8
  %9 = load ptr addrspace(1), ptr %5, align 8
  %10 = load ptr addrspace(1), ptr %6, align 8
  %11 = load ptr addrspace(3), ptr %7, align 8
  %12 = load i64, ptr %8, align 8
  call spir_func void @__clang_ocl_kern_imp_reduce(ptr addrspace(1) noundef align 4 %9, ptr addrspace(1) noundef align 4 %10, ptr addrspace(3) noundef align 4 %11, i64 noundef %12) #8
  ret void
}

; Function Attrs: convergent noinline norecurse nounwind optnone
define spir_func void @__clang_ocl_kern_imp_reduce(ptr addrspace(1) noalias noundef align 4 %0, ptr addrspace(1) noundef align 4 %1, ptr addrspace(3) noundef align 4 %2, i64 noundef %3) #0 !kernel_arg_addr_space !8 !kernel_arg_access_qual !9 !kernel_arg_type !10 !kernel_arg_base_type !10 !kernel_arg_type_qual !11 !reqd_work_group_size !12 {
  %5 = alloca ptr addrspace(1), align 8
  %6 = alloca ptr addrspace(1), align 8
  %7 = alloca ptr addrspace(3), align 8
  %8 = alloca i64, align 8
  %9 = alloca i64, align 8
  %10 = alloca i64, align 8
  %11 = alloca i32, align 4
  store ptr addrspace(1) %0, ptr %5, align 8
  store ptr addrspace(1) %1, ptr %6, align 8
  store ptr addrspace(3) %2, ptr %7, align 8
  store i64 %3, ptr %8, align 8
  %12 = call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #9
  store i64 %12, ptr %9, align 8
  %13 = call spir_func i64 @_Z12get_group_idj(i32 noundef 0) #9
  %14 = call spir_func i64 @_Z14get_local_sizej(i32 noundef 0) #9
  %15 = mul i64 %13, %14
  store i64 %15, ptr %10, align 8
  %16 = load i64, ptr %10, align 8
  %17 = load i64, ptr %9, align 8
  %18 = add i64 %16, %17
  %19 = load i64, ptr %8, align 8
  %20 = icmp ult i64 %18, %19
  br i1 %20, label %21, label %28

21:                                               ; preds = %4
  %22 = load ptr addrspace(1), ptr %5, align 8
  %23 = load i64, ptr %10, align 8
  %24 = load i64, ptr %9, align 8
  %25 = add i64 %23, %24
  %26 = getelementptr inbounds nuw i32, ptr addrspace(1) %22, i64 %25
  %27 = load i32, ptr addrspace(1) %26, align 4
  br label %29

28:                                               ; preds = %4
  br label %29

29:                                               ; preds = %28, %21
  %30 = phi i32 [ %27, %21 ], [ 0, %28 ]
  %31 = load ptr addrspace(3), ptr %7, align 8
  %32 = load i64, ptr %9, align 8
  %33 = getelementptr inbounds nuw i32, ptr addrspace(3) %31, i64 %32
  store i32 %30, ptr addrspace(3) %33, align 4
  %34 = call spir_func i64 @_Z14get_local_sizej(i32 noundef 0) #9
  %35 = udiv i64 %34, 2
  %36 = trunc i64 %35 to i32
  store i32 %36, ptr %11, align 4
  br label %37

37:                                               ; preds = %62, %29
  %38 = load i32, ptr %11, align 4
  %39 = icmp ugt i32 %38, 0
  br i1 %39, label %40, label %65

40:                                               ; preds = %37
  call spir_func void @_Z7barrierj(i32 noundef 1) #11
  %41 = load i64, ptr %9, align 8
  %42 = load i32, ptr %11, align 4
  %43 = zext i32 %42 to i64
  %44 = icmp ult i64 %41, %43
  br i1 %44, label %45, label %61

45:                                               ; preds = %40
  %46 = load ptr addrspace(3), ptr %7, align 8
  %47 = load i64, ptr %9, align 8
  %48 = load i32, ptr %11, align 4
  %49 = zext i32 %48 to i64
  %50 = add i64 %47, %49
  %51 = getelementptr inbounds nuw i32, ptr addrspace(3) %46, i64 %50
  %52 = load i32, ptr addrspace(3) %51, align 4
  %53 = call spir_func i32 @_Z3minjj(i32 noundef %52, i32 noundef 1000) #9
  %54 = load i32, ptr %11, align 4
  %55 = xor i32 %53, %54
  %56 = load ptr addrspace(3), ptr %7, align 8
  %57 = load i64, ptr %9, align 8
  %58 = getelementptr inbounds nuw i32, ptr addrspace(3) %56, i64 %57
  %59 = load i32, ptr addrspace(3) %58, align 4
  %60 = add i32 %59, %55
  store i32 %60, ptr addrspace(3) %58, align 4
  br label %61

61:                                               ; preds = %45, %40
  br label %62

62:                                               ; preds = %61
  %63 = load i32, ptr %11, align 4
  %64 = lshr i32 %63, 1
  store i32 %64, ptr %11, align 4
  br label %37, !llvm.loop !13

65:                                               ; preds = %37
  %66 = load ptr addrspace(3), ptr %7, align 8
  %67 = load i64, ptr %9, align 8
  %68 = getelementptr inbounds nuw i32, ptr addrspace(3) %66, i64 %67
  %69 = load i32, ptr addrspace(3) %68, align 4
  %70 = urem i32 %69, 16
  %71 = zext i32 %70 to i64
  %72 = getelementptr inbounds nuw [16 x i32], ptr addrspace(3) @reduce.bins, i64 0, i64 %71
  %73 = call spir_func i32 @_Z10atomic_incPU3AS3Vj(ptr addrspace(3) noundef %72) #11
  %74 = load i64, ptr %9, align 8
  %75 = icmp eq i64 %74, 0
  br i1 %75, label %76, label %86

76:                                               ; preds = %65
  %77 = load ptr addrspace(1), ptr %6, align 8
  %78 = load ptr addrspace(3), ptr %7, align 8
  %79 = getelementptr inbounds i32, ptr addrspace(3) %78, i64 0
  %80 = load i32, ptr addrspace(3) %79, align 4
  %81 = load i32, ptr addrspace(3) @reduce.bins, align 4
  %82 = call spir_func i64 @_Z14get_num_groupsj(i32 noundef 0) #9
  %83 = trunc i64 %82 to i32
  %84 = call spir_func i32 @_Z5mad24jjj(i32 noundef %80, i32 noundef %81, i32 noundef %83) #9
  %85 = call spir_func i32 @_Z10atomic_addPU3AS1Vjj(ptr addrspace(1) noundef %77, i32 noundef %84) #11
  br label %86

86:                                               ; preds = %76, %65
  %87 = load i64, ptr %9, align 8
  %88 = icmp eq i64 %87, 1
  br i1 %88, label %89, label %103

89:                                               ; preds = %86
  %90 = load ptr addrspace(1), ptr %6, align 8
  %91 = load ptr addrspace(3), ptr %7, align 8
  %92 = getelementptr inbounds i32, ptr addrspace(3) %91, i64 1
  %93 = load i32, ptr addrspace(3) %92, align 4
  %94 = icmp ugt i32 %93, 7
  br i1 %94, label %95, label %99

95:                                               ; preds = %89
  %96 = load ptr addrspace(3), ptr %7, align 8
  %97 = getelementptr inbounds i32, ptr addrspace(3) %96, i64 1
  %98 = load i32, ptr addrspace(3) %97, align 4
  br label %100

99:                                               ; preds = %89
  br label %100

100:                                              ; preds = %99, %95
  %101 = phi i32 [ %98, %95 ], [ 7, %99 ]
  %102 = call spir_func i32 @_Z14atomic_cmpxchgPU3AS1Vjjj(ptr addrspace(1) noundef %90, i32 noundef 0, i32 noundef %101) #11
  br label %103

103:                                              ; preds = %100, %86
  ret void
}

; Function Attrs: convergent noinline norecurse nounwind optnone
define spir_kernel void @particles(ptr addrspace(1) noundef align 16 %0, ptr addrspace(1) noundef align 4 %1, ptr addrspace(1) noundef align 4 %2, ptr noundef byval(%struct.Particle) align 16 %3, double noundef %4) #0 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !18 !kernel_arg_type_qual !19 {
  %6 = alloca ptr addrspace(1), align 8
  %7 = alloca ptr addrspace(1), align 8
  %8 = alloca ptr addrspace(1), align 8
  %9 = alloca double, align 8
  store ptr addrspace(1) %0, ptr %6, align 8
  store ptr addrspace(1) %1, ptr %7, align 8
  store ptr addrspace(1) %2, ptr %8, align 8
  store double %4, ptr %9, align 8
  %10 = load ptr addrspace(1), ptr %6, align 8
  %11 = load ptr addrspace(1), ptr %7, align 8
  %12 = load ptr addrspace(1), ptr %8, align 8
  %13 = load double, ptr %9, align 8
  call spir_func void @__clang_ocl_kern_imp_particles(ptr addrspace(1) noundef align 16 %10, ptr addrspace(1) noundef align 4 %11, ptr addrspace(1) noundef align 4 %12, ptr noundef byval(%struct.Particle) align 16 %3, double noundef %13) #8
  ret void
}

; Function Attrs: convergent noinline norecurse nounwind optnone
define spir_func void @__clang_ocl_kern_imp_particles(ptr addrspace(1) noundef align 16 %0, ptr addrspace(1) noundef align 4 %1, ptr addrspace(1) noundef align 4 %2, ptr noundef byval(%struct.Particle) align 16 %3, double noundef %4) #0 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !18 !kernel_arg_type_qual !19 {
  %6 = alloca ptr addrspace(1), align 8
  %7 = alloca ptr addrspace(1), align 8
  %8 = alloca ptr addrspace(1), align 8
  %9 = alloca double, align 8
  %10 = alloca i32, align 4
  %11 = alloca [8 x i32], align 4
  %12 = alloca [4 x i32], align 4
  %13 = alloca %struct.Particle, align 16
  %14 = alloca i8, align 1
  %15 = alloca float, align 4
  %16 = alloca ptr addrspace(4), align 8
  store ptr addrspace(1) %0, ptr %6, align 8
  store ptr addrspace(1) %1, ptr %7, align 8
  store ptr addrspace(1) %2, ptr %8, align 8
  store double %4, ptr %9, align 8
  %17 = call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #9
  %18 = trunc i64 %17 to i32
  store i32 %18, ptr %10, align 4
  call void @llvm.memset.p0.i64(ptr align 4 %11, i8 0, i64 32, i1 false)
  call void @llvm.memcpy.p0.p2.i64(ptr align 4 %12, ptr addrspace(2) align 4 @__const.particles.steps, i64 16, i1 false)
  %19 = load ptr addrspace(1), ptr %6, align 8
  %20 = load i32, ptr %10, align 4
  %21 = sext i32 %20 to i64
  %22 = getelementptr inbounds %struct.Particle, ptr addrspace(1) %19, i64 %21
  call void @llvm.memcpy.p0.p1.i64(ptr align 16 %13, ptr addrspace(1) align 16 %22, i64 32, i1 false)
  %23 = getelementptr inbounds nuw %struct.Particle, ptr %13, i32 0, i32 1
  %24 = load float, ptr %23, align 16
  %25 = getelementptr inbounds nuw %struct.Particle, ptr %3, i32 0, i32 1
  %26 = load float, ptr %25, align 16
  %27 = fcmp ogt float %24, %26
  %28 = zext i1 %27 to i8
  store i8 %28, ptr %14, align 1
  %29 = addrspacecast ptr %15 to ptr addrspace(4)
  store ptr addrspace(4) %29, ptr %16, align 8
  %30 = load i32, ptr %10, align 4
  %31 = sext i32 %30 to i64
  %32 = load ptr addrspace(1), ptr %7, align 8
  %33 = addrspacecast ptr addrspace(1) %32 to ptr addrspace(4)
  %34 = call spir_func <4 x float> @_Z6vload4mPU3AS4Kf(i64 noundef %31, ptr addrspace(4) noundef %33) #10
  %35 = load double, ptr %9, align 8
  %36 = fmul double %35, 5.000000e-01
  %37 = fptrunc double %36 to float
  %38 = insertelement <4 x float> poison, float %37, i64 0
  %39 = shufflevector <4 x float> %38, <4 x float> poison, <4 x i32> zeroinitializer
  %40 = getelementptr inbounds nuw %struct.Particle, ptr %3, i32 0, i32 0
  %41 = load <4 x float>, ptr %40, align 16
  %42 = call spir_func <4 x float> @_Z3madDv4_fS_S_(<4 x float> noundef %34, <4 x float> noundef %39, <4 x float> noundef %41) #9
  %43 = getelementptr inbounds nuw %struct.Particle, ptr %13, i32 0, i32 0
  store <4 x float> %42, ptr %43, align 16
  %44 = getelementptr inbounds nuw %struct.Particle, ptr %13, i32 0, i32 1
  %45 = load float, ptr %44, align 16
  %46 = load ptr addrspace(4), ptr %16, align 8
  %47 = call spir_func float @_Z6sincosfPU3AS4f(float noundef %45, ptr addrspace(4) noundef %46) #11
  %48 = getelementptr inbounds nuw %struct.Particle, ptr %13, i32 0, i32 1
  %49 = load float, ptr %48, align 16
  %50 = bitcast float %49 to i32
  %51 = and i32 %50, 2147483647
  %52 = bitcast i32 %51 to float
  %53 = fadd float %47, %52
  %54 = load ptr addrspace(4), ptr %16, align 8
  store float %53, ptr addrspace(4) %54, align 4
  br label %55

55:                                               ; preds = %87, %5
  %56 = load i32, ptr %10, align 4
  %57 = and i32 %56, 3
  %58 = sext i32 %57 to i64
  %59 = getelementptr inbounds [4 x i32], ptr %12, i64 0, i64 %58
  %60 = load i32, ptr %59, align 4
  %61 = load i8, ptr %14, align 1
  %62 = trunc i8 %61 to i1
  %63 = zext i1 %62 to i32
  %64 = add nsw i32 %60, %63
  %65 = getelementptr inbounds nuw %struct.Particle, ptr %13, i32 0, i32 2
  %66 = load i8, ptr %65, align 4
  %67 = add i8 %66, 1
  store i8 %67, ptr %65, align 4
  %68 = zext i8 %66 to i32
  %69 = and i32 %68, 7
  %70 = sext i32 %69 to i64
  %71 = getelementptr inbounds [8 x i32], ptr %11, i64 0, i64 %70
  %72 = load i32, ptr %71, align 4
  %73 = add nsw i32 %72, %64
  store i32 %73, ptr %71, align 4
  br label %74

74:                                               ; preds = %55
  %75 = getelementptr inbounds nuw %struct.Particle, ptr %13, i32 0, i32 2
  %76 = load i8, ptr %75, align 4
  %77 = zext i8 %76 to i32
  %78 = icmp slt i32 %77, 100
  br i1 %78, label %79, label %87

79:                                               ; preds = %74
  %80 = getelementptr inbounds nuw %struct.Particle, ptr %13, i32 0, i32 3
  %81 = getelementptr inbounds [3 x i16], ptr %80, i64 0, i64 1
  %82 = load i16, ptr %81, align 2
  %83 = call spir_func zeroext i16 @_Z3abss(i16 noundef signext %82) #9
  %84 = zext i16 %83 to i32
  %85 = load i32, ptr %10, align 4
  %86 = icmp ne i32 %84, %85
  br label %87

87:                                               ; preds = %79, %74
  %88 = phi i1 [ false, %74 ], [ %86, %79 ]
  br i1 %88, label %55, label %89

89:                                               ; preds = %87
  %90 = load i32, ptr %10, align 4
  %91 = and i32 %90, 7
  %92 = sext i32 %91 to i64
  %93 = getelementptr inbounds [8 x i32], ptr %11, i64 0, i64 %92
  %94 = load i32, ptr %93, align 4
  %95 = sdiv i32 %94, 3
  %96 = trunc i32 %95 to i16
  %97 = sext i16 %96 to i32
  %98 = load float, ptr %15, align 4
  %99 = fptosi float %98 to i32
  %100 = add nsw i32 %97, %99
  %101 = trunc i32 %100 to i16
  %102 = getelementptr inbounds nuw %struct.Particle, ptr %13, i32 0, i32 3
  %103 = load i32, ptr %10, align 4
  %104 = srem i32 %103, 3
  %105 = sext i32 %104 to i64
  %106 = getelementptr inbounds [3 x i16], ptr %102, i64 0, i64 %105
  store i16 %101, ptr %106, align 2
  %107 = load ptr addrspace(1), ptr %6, align 8
  %108 = load i32, ptr %10, align 4
  %109 = sext i32 %108 to i64
  %110 = getelementptr inbounds %struct.Particle, ptr addrspace(1) %107, i64 %109
  call void @llvm.memcpy.p1.p0.i64(ptr addrspace(1) align 16 %110, ptr align 16 %13, i64 32, i1 false)
  %111 = load i8, ptr %14, align 1
  %112 = trunc i8 %111 to i1
  br i1 %112, label %113, label %115

113:                                              ; preds = %89
  %114 = load ptr addrspace(1), ptr %8, align 8
  br label %117

115:                                              ; preds = %89
  %116 = load ptr addrspace(1), ptr %6, align 8
  br label %117

117:                                              ; preds = %115, %113
  %118 = phi ptr addrspace(1) [ %114, %113 ], [ %116, %115 ]
  %119 = load i16, ptr addrspace(1) %118, align 2
  %120 = zext i16 %119 to i32
  %121 = load ptr addrspace(1), ptr %7, align 8
  %122 = getelementptr inbounds float, ptr addrspace(1) %121, i64 4
  store i32 %120, ptr addrspace(1) %122, align 4
  %123 = getelementptr inbounds nuw %struct.Particle, ptr %13, i32 0, i32 0
  %124 = load <4 x float>, ptr %123, align 16
  %125 = load i32, ptr %10, align 4
  %126 = sext i32 %125 to i64
  %127 = load ptr addrspace(1), ptr %7, align 8
  %128 = addrspacecast ptr addrspace(1) %127 to ptr addrspace(4)
  call spir_func void @_Z7vstore4Dv4_fmPU3AS4f(<4 x float> noundef %124, i64 noundef %126, ptr addrspace(4) noundef %128) #11
  %129 = getelementptr inbounds nuw %struct.Particle, ptr %13, i32 0, i32 0
  %130 = load <4 x float>, ptr %129, align 16
  %131 = fmul <4 x float> %130, splat (float 2.550000e+02)
  %132 = call spir_func <4 x i8> @_Z22convert_uchar4_sat_rteDv4_f(<4 x float> noundef %131) #9
  %133 = load ptr addrspace(1), ptr %8, align 8
  %134 = load i32, ptr %10, align 4
  %135 = sext i32 %134 to i64
  %136 = getelementptr inbounds <4 x i8>, ptr addrspace(1) %133, i64 %135
  store <4 x i8> %132, ptr addrspace(1) %136, align 4
  %137 = load ptr addrspace(1), ptr %7, align 8
  %138 = icmp ne ptr addrspace(1) %137, addrspacecast (ptr addrspace(4) null to ptr addrspace(1))
  br i1 %138, label %139, label %153

139:                                              ; preds = %117
  %140 = load ptr addrspace(1), ptr %7, align 8
  %141 = ptrtoint ptr addrspace(1) %140 to i64
  %142 = urem i64 %141, 16
  %143 = icmp eq i64 %142, 0
  br i1 %143, label %144, label %153

144:                                              ; preds = %139
  %145 = load double, ptr %9, align 8
  %146 = fptosi double %145 to i64
  %147 = mul nsw i64 %146, -5000000000
  %148 = sitofp i64 %147 to float
  %149 = load i32, ptr %10, align 4
  %150 = sext i32 %149 to i64
  %151 = load ptr addrspace(1), ptr %7, align 8
  %152 = addrspacecast ptr addrspace(1) %151 to ptr addrspace(4)
  call spir_func void @_Z11vstore_halffmPU3AS4Dh(float noundef %148, i64 noundef %150, ptr addrspace(4) noundef %152) #11
  br label %153

153:                                              ; preds = %144, %139, %117
  %154 = load i8, ptr %14, align 1
  %155 = trunc i8 %154 to i1
  br i1 %155, label %159, label %156

156:                                              ; preds = %153
  %157 = load i32, ptr %10, align 4
  %158 = call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) noundef @.str, i32 noundef %157) #11
  br label %159

159:                                              ; preds = %156, %153
  ret void
}

; Function Attrs: convergent nounwind willreturn memory(none)
declare spir_func i64 @_Z13get_global_idj(i32 noundef) #1

; Function Attrs: convergent nounwind willreturn memory(none)
declare spir_func i32 @_Z16get_image_height14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0)) #1

; Function Attrs: convergent nounwind willreturn memory(read)
declare spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.Sampler"), <2 x i32> noundef) #2

declare spir_func target("spirv.Sampler") @__translate_sampler_initializer(i32)

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <4 x float> @llvm.fmuladd.v4f32(<4 x float>, <4 x float>, <4 x float>) #3

; Function Attrs: convergent nounwind willreturn memory(none)
declare spir_func <3 x float> @_Z9normalizeDv3_f(<3 x float> noundef) #1

; Function Attrs: convergent nounwind willreturn memory(none)
declare spir_func float @_Z3dotDv4_fS_(<4 x float> noundef, <4 x float> noundef) #1

; Function Attrs: convergent nounwind willreturn memory(read)
declare spir_func <4 x i32> @_Z12read_imageui14ocl_image2d_ro11ocl_samplerDv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.Sampler"), <2 x i32> noundef) #2

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <3 x float> @llvm.fmuladd.v3f32(<3 x float>, <3 x float>, <3 x float>) #3

; Function Attrs: convergent noinline norecurse nounwind optnone
define internal spir_func float @apply(i32 noundef %0, float noundef %1) #4 {
  %3 = alloca float, align 4
  %4 = alloca i32, align 4
  %5 = alloca float, align 4
  store i32 %0, ptr %4, align 4
  store float %1, ptr %5, align 4
  %6 = load i32, ptr %4, align 4
  switch i32 %6, label %27 [
    i32 0, label %7
    i32 1, label %10
    i32 2, label %14
    i32 3, label %17
  ]

7:                                                ; preds = %2
  %8 = load float, ptr %5, align 4
  %9 = fadd float %8, 1.500000e+00
  store float %9, ptr %3, align 4
  br label %36

10:                                               ; preds = %2
  %11 = load float, ptr %5, align 4
  %12 = fneg float %11
  %13 = fmul float %12, 0x3FB99999A0000000
  store float %13, ptr %3, align 4
  br label %36

14:                                               ; preds = %2
  %15 = load float, ptr %5, align 4
  %16 = call spir_func float @_Z5clampfff(float noundef %15, float noundef 0.000000e+00, float noundef 1.000000e+00) #9
  store float %16, ptr %3, align 4
  br label %36

17:                                               ; preds = %2
  %18 = load float, ptr %5, align 4
  %19 = call spir_func i32 @_Z5isnanf(float noundef %18) #9
  %20 = icmp ne i32 %19, 0
  br i1 %20, label %21, label %22

21:                                               ; preds = %17
  br label %25

22:                                               ; preds = %17
  %23 = load float, ptr %5, align 4
  %24 = call spir_func float @_Z11native_sqrtf(float noundef %23) #9
  br label %25

25:                                               ; preds = %22, %21
  %26 = phi float [ 0x47EFFFFFE0000000, %21 ], [ %24, %22 ]
  store float %26, ptr %3, align 4
  br label %36

27:                                               ; preds = %2
  %28 = load float, ptr %5, align 4
  %29 = fcmp ogt float %28, 0.000000e+00
  br i1 %29, label %30, label %33

30:                                               ; preds = %27
  %31 = load float, ptr %5, align 4
  %32 = call spir_func float @_Z3expf(float noundef %31) #9
  br label %34

33:                                               ; preds = %27
  br label %34

34:                                               ; preds = %33, %30
  %35 = phi float [ %32, %30 ], [ 0x3BC79CA100000000, %33 ]
  store float %35, ptr %3, align 4
  br label %36

36:                                               ; preds = %34, %25, %14, %10, %7
  %37 = load float, ptr %3, align 4
  ret float %37
}

; Function Attrs: convergent nounwind
declare spir_func void @_Z12write_imagef14ocl_image2d_woDv2_iDv4_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1), <2 x i32> noundef, <4 x float> noundef) #5

; Function Attrs: convergent nounwind willreturn memory(none)
declare spir_func <4 x float> @_Z6selectDv4_fS_Dv4_i(<4 x float> noundef, <4 x float> noundef, <4 x i32> noundef) #1

; Function Attrs: convergent nounwind willreturn memory(none)
declare spir_func <4 x float> @_Z4fmaxDv4_ff(<4 x float> noundef, float noundef) #1

; Function Attrs: convergent nounwind willreturn memory(none)
declare spir_func float @_Z5clampfff(float noundef, float noundef, float noundef) #1

; Function Attrs: convergent nounwind willreturn memory(none)
declare spir_func i32 @_Z5isnanf(float noundef) #1

; Function Attrs: convergent nounwind willreturn memory(none)
declare spir_func float @_Z11native_sqrtf(float noundef) #1

; Function Attrs: convergent nounwind willreturn memory(none)
declare spir_func float @_Z3expf(float noundef) #1

; Function Attrs: convergent nounwind willreturn memory(none)
declare spir_func i64 @_Z12get_local_idj(i32 noundef) #1

; Function Attrs: convergent nounwind willreturn memory(none)
declare spir_func i64 @_Z12get_group_idj(i32 noundef) #1

; Function Attrs: convergent nounwind willreturn memory(none)
declare spir_func i64 @_Z14get_local_sizej(i32 noundef) #1

; Function Attrs: convergent nounwind
declare spir_func void @_Z7barrierj(i32 noundef) #5

; Function Attrs: convergent nounwind willreturn memory(none)
declare spir_func i32 @_Z3minjj(i32 noundef, i32 noundef) #1

; Function Attrs: convergent nounwind
declare spir_func i32 @_Z10atomic_incPU3AS3Vj(ptr addrspace(3) noundef) #5

; Function Attrs: convergent nounwind
declare spir_func i32 @_Z10atomic_addPU3AS1Vjj(ptr addrspace(1) noundef, i32 noundef) #5

; Function Attrs: convergent nounwind willreturn memory(none)
declare spir_func i32 @_Z5mad24jjj(i32 noundef, i32 noundef, i32 noundef) #1

; Function Attrs: convergent nounwind willreturn memory(none)
declare spir_func i64 @_Z14get_num_groupsj(i32 noundef) #1

; Function Attrs: convergent nounwind
declare spir_func i32 @_Z14atomic_cmpxchgPU3AS1Vjjj(ptr addrspace(1) noundef, i32 noundef, i32 noundef) #5

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #6

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p2.i64(ptr noalias writeonly captures(none), ptr addrspace(2) noalias readonly captures(none), i64, i1 immarg) #7

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p1.i64(ptr noalias writeonly captures(none), ptr addrspace(1) noalias readonly captures(none), i64, i1 immarg) #7

; Function Attrs: convergent nounwind willreturn memory(none)
declare spir_func <4 x float> @_Z3madDv4_fS_S_(<4 x float> noundef, <4 x float> noundef, <4 x float> noundef) #1

; Function Attrs: convergent nounwind willreturn memory(read)
declare spir_func <4 x float> @_Z6vload4mPU3AS4Kf(i64 noundef, ptr addrspace(4) noundef) #2

; Function Attrs: convergent nounwind
declare spir_func float @_Z6sincosfPU3AS4f(float noundef, ptr addrspace(4) noundef) #5

; Function Attrs: convergent nounwind willreturn memory(none)
declare spir_func zeroext i16 @_Z3abss(i16 noundef signext) #1

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p1.p0.i64(ptr addrspace(1) noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #7

; Function Attrs: convergent nounwind
declare spir_func void @_Z7vstore4Dv4_fmPU3AS4f(<4 x float> noundef, i64 noundef, ptr addrspace(4) noundef) #5

; Function Attrs: convergent nounwind willreturn memory(none)
declare spir_func <4 x i8> @_Z22convert_uchar4_sat_rteDv4_f(<4 x float> noundef) #1

; Function Attrs: convergent nounwind
declare spir_func void @_Z11vstore_halffmPU3AS4Dh(float noundef, i64 noundef, ptr addrspace(4) noundef) #5

; Function Attrs: convergent nounwind
declare spir_func i32 @printf(ptr addrspace(2) noundef, ...) #5

attributes #0 = { convergent noinline norecurse nounwind optnone "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #1 = { convergent nounwind willreturn memory(none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #2 = { convergent nounwind willreturn memory(read) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #3 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { convergent noinline norecurse nounwind optnone "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #5 = { convergent nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #6 = { nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #7 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #8 = { convergent nounwind "uniform-work-group-size"="false" }
attributes #9 = { convergent nounwind willreturn memory(none) }
attributes #10 = { convergent nounwind willreturn memory(read) }
attributes #11 = { convergent nounwind }

!llvm.module.flags = !{!0, !1}
!opencl.ocl.version = !{!2}
!llvm.ident = !{!3}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 2, i32 0}
!3 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!4 = !{i32 1, i32 1, i32 0, i32 0}
!5 = !{!"read_only", !"write_only", !"none", !"none"}
!6 = !{!"image2d_t", !"image2d_t", !"int", !"Step"}
!7 = !{!"", !"", !"", !""}
!8 = !{i32 1, i32 1, i32 3, i32 0}
!9 = !{!"none", !"none", !"none", !"none"}
!10 = !{!"uint*", !"uint*", !"uint*", !"ulong"}
!11 = !{!"restrict const", !"", !"", !""}
!12 = !{i32 64, i32 1, i32 1}
!13 = distinct !{!13, !14}
!14 = !{!"llvm.loop.unroll.disable"}
!15 = !{i32 1, i32 1, i32 1, i32 0, i32 0}
!16 = !{!"none", !"none", !"none", !"none", !"none"}
!17 = !{!"Particle*", !"float*", !"uchar4*", !"Particle", !"double"}
!18 = !{!"Particle*", !"float*", !"uchar __attribute__((ext_vector_type(4)))*", !"Particle", !"double"}
!19 = !{!"", !"", !"", !"", !""}
