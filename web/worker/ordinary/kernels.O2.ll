; ModuleID = 'kernels.cl'
source_filename = "kernels.cl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

%struct.Particle = type { <4 x float>, float, i8, [3 x i16] }

@weights = dso_local local_unnamed_addr addrspace(2) constant [2 x [3 x float]] [[3 x float] [float 2.500000e-01, float 5.000000e-01, float 2.500000e-01], [3 x float] [float -1.000000e+00, float 0.000000e+00, float 1.000000e+00]], align 4
@reduce.bins = internal addrspace(3) global [16 x i32] undef, align 4
@__const.particles.steps = private unnamed_addr addrspace(2) constant [4 x i32] [i32 1, i32 3, i32 9, i32 27], align 4
@.str = private unnamed_addr addrspace(2) constant [13 x i8] c"%d is light\0A\00", align 1

; Function Attrs: convergent norecurse nounwind
define dso_local spir_kernel void @image(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %0, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %1, i32 noundef %2, i32 noundef %3) local_unnamed_addr #0 !kernel_arg_addr_space !4 !kernel_arg_access_qual !5 !kernel_arg_type !6 !kernel_arg_base_type !6 !kernel_arg_type_qual !7 {
  %5 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #10
  %6 = trunc i64 %5 to i32
  %7 = insertelement <2 x i32> poison, i32 %6, i64 0
  %8 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 1) #10
  %9 = trunc i64 %8 to i32
  %10 = insertelement <2 x i32> %7, i32 %9, i64 1
  %11 = icmp slt i32 %6, %2
  br i1 %11, label %12, label %82

12:                                               ; preds = %4
  %13 = tail call spir_func i32 @_Z16get_image_height14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %0) #10
  %14 = icmp sgt i32 %13, %9
  br i1 %14, label %15, label %82

15:                                               ; preds = %12
  %16 = and i32 %3, 1
  %17 = zext nneg i32 %16 to i64
  %18 = getelementptr inbounds [2 x [3 x float]], ptr addrspace(2) @weights, i64 0, i64 %17, i64 0
  %19 = load float, ptr addrspace(2) %18, align 4, !tbaa !8
  %20 = insertelement <4 x float> poison, float %19, i64 0
  %21 = shufflevector <4 x float> %20, <4 x float> poison, <4 x i32> zeroinitializer
  %22 = tail call spir_func target("spirv.Sampler") @__translate_sampler_initializer(i32 18) #11
  %23 = add <2 x i32> %10, <i32 -1, i32 0>
  %24 = tail call reassoc nnan ninf nsz arcp afn spir_func nofpclass(nan inf) <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %0, target("spirv.Sampler") %22, <2 x i32> noundef %23) #12
  %25 = fmul reassoc nnan ninf nsz arcp afn <4 x float> %21, %24
  %26 = getelementptr inbounds [2 x [3 x float]], ptr addrspace(2) @weights, i64 0, i64 %17, i64 1
  %27 = load float, ptr addrspace(2) %26, align 4, !tbaa !8
  %28 = insertelement <4 x float> poison, float %27, i64 0
  %29 = shufflevector <4 x float> %28, <4 x float> poison, <4 x i32> zeroinitializer
  %30 = tail call spir_func target("spirv.Sampler") @__translate_sampler_initializer(i32 18) #11
  %31 = tail call reassoc nnan ninf nsz arcp afn spir_func nofpclass(nan inf) <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %0, target("spirv.Sampler") %30, <2 x i32> noundef %10) #12
  %32 = tail call reassoc nnan ninf nsz arcp afn <4 x float> @llvm.fmuladd.v4f32(<4 x float> %29, <4 x float> %31, <4 x float> %25)
  %33 = getelementptr inbounds [2 x [3 x float]], ptr addrspace(2) @weights, i64 0, i64 %17, i64 2
  %34 = load float, ptr addrspace(2) %33, align 4, !tbaa !8
  %35 = insertelement <4 x float> poison, float %34, i64 0
  %36 = shufflevector <4 x float> %35, <4 x float> poison, <4 x i32> zeroinitializer
  %37 = tail call spir_func target("spirv.Sampler") @__translate_sampler_initializer(i32 18) #11
  %38 = add <2 x i32> %10, <i32 1, i32 0>
  %39 = tail call reassoc nnan ninf nsz arcp afn spir_func nofpclass(nan inf) <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %0, target("spirv.Sampler") %37, <2 x i32> noundef %38) #12
  %40 = tail call reassoc nnan ninf nsz arcp afn <4 x float> @llvm.fmuladd.v4f32(<4 x float> %36, <4 x float> %39, <4 x float> %32)
  %41 = shufflevector <4 x float> %40, <4 x float> poison, <3 x i32> <i32 2, i32 1, i32 0>
  %42 = tail call reassoc nnan ninf nsz arcp afn spir_func nofpclass(nan inf) <3 x float> @_Z9normalizeDv3_f(<3 x float> noundef nofpclass(nan inf) %41) #10
  %43 = tail call reassoc nnan ninf nsz arcp afn spir_func nofpclass(nan inf) float @_Z3dotDv4_fS_(<4 x float> noundef nofpclass(nan inf) %40, <4 x float> noundef nofpclass(nan inf) %40) #10
  %44 = insertelement <3 x float> poison, float %43, i64 0
  %45 = shufflevector <3 x float> %44, <3 x float> poison, <3 x i32> zeroinitializer
  %46 = tail call spir_func target("spirv.Sampler") @__translate_sampler_initializer(i32 18) #11
  %47 = tail call spir_func <4 x i32> @_Z12read_imageui14ocl_image2d_ro11ocl_samplerDv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %0, target("spirv.Sampler") %46, <2 x i32> noundef %10) #12
  %48 = extractelement <4 x i32> %47, i64 0
  %49 = uitofp i32 %48 to float
  %50 = insertelement <3 x float> poison, float %49, i64 0
  %51 = shufflevector <3 x float> %50, <3 x float> poison, <3 x i32> zeroinitializer
  %52 = tail call reassoc nnan ninf nsz arcp afn <3 x float> @llvm.fmuladd.v3f32(<3 x float> %42, <3 x float> %45, <3 x float> %51)
  %53 = shufflevector <3 x float> %52, <3 x float> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 poison>
  %54 = extractelement <4 x float> %40, i64 3
  switch i32 %3, label %66 [
    i32 0, label %55
    i32 1, label %57
    i32 2, label %59
    i32 3, label %61
  ]

55:                                               ; preds = %15
  %56 = fadd reassoc nnan ninf nsz arcp afn float %54, 1.500000e+00
  br label %70

57:                                               ; preds = %15
  %58 = fmul reassoc nnan ninf nsz arcp afn float %54, 0xBFB99999A0000000
  br label %70

59:                                               ; preds = %15
  %60 = tail call reassoc nnan ninf nsz arcp afn spir_func nofpclass(nan inf) float @_Z5clampfff(float noundef nofpclass(nan inf) %54, float noundef nofpclass(nan inf) 0.000000e+00, float noundef nofpclass(nan inf) 1.000000e+00) #10
  br label %70

61:                                               ; preds = %15
  %62 = tail call spir_func i32 @_Z5isnanf(float noundef nofpclass(nan inf) %54) #10
  %63 = icmp eq i32 %62, 0
  br i1 %63, label %64, label %70

64:                                               ; preds = %61
  %65 = tail call reassoc nnan ninf nsz arcp afn spir_func nofpclass(nan inf) float @_Z11native_sqrtf(float noundef nofpclass(nan inf) %54) #10
  br label %70

66:                                               ; preds = %15
  %67 = fcmp reassoc nnan ninf nsz arcp afn ogt float %54, 0.000000e+00
  br i1 %67, label %68, label %70

68:                                               ; preds = %66
  %69 = tail call reassoc nnan ninf nsz arcp afn spir_func nofpclass(nan inf) float @_Z3expf(float noundef nofpclass(nan inf) %54) #10
  br label %70

70:                                               ; preds = %55, %57, %59, %61, %64, %66, %68
  %71 = phi nsz float [ %60, %59 ], [ %58, %57 ], [ %56, %55 ], [ %65, %64 ], [ 0x47EFFFFFE0000000, %61 ], [ %69, %68 ], [ 0x3BC79CA100000000, %66 ]
  %72 = icmp sgt i32 %2, 8
  %73 = select reassoc nnan ninf nsz arcp afn i1 %72, float 2.000000e+00, float 5.000000e-01
  %74 = fmul reassoc nnan ninf nsz arcp afn float %71, %73
  %75 = insertelement <4 x float> %53, float %74, i64 3
  %76 = tail call reassoc nnan ninf nsz arcp afn spir_func nofpclass(nan inf) <4 x float> @_Z4fmaxDv4_ff(<4 x float> noundef nofpclass(nan inf) %75, float noundef nofpclass(nan inf) 5.000000e-01) #10
  %77 = fcmp reassoc nnan ninf nsz arcp afn olt <4 x float> %75, zeroinitializer
  %78 = fcmp reassoc nnan ninf nsz arcp afn ogt <4 x float> %75, <float -1.000000e+00, float -1.000000e+00, float -1.000000e+00, float -1.000000e+00>
  %79 = and <4 x i1> %77, %78
  %80 = sext <4 x i1> %79 to <4 x i32>
  %81 = tail call reassoc nnan ninf nsz arcp afn spir_func nofpclass(nan inf) <4 x float> @_Z6selectDv4_fS_Dv4_i(<4 x float> noundef nofpclass(nan inf) %75, <4 x float> noundef nofpclass(nan inf) %76, <4 x i32> noundef %80) #10
  tail call spir_func void @_Z12write_imagef14ocl_image2d_woDv2_iDv4_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %1, <2 x i32> noundef %10, <4 x float> noundef nofpclass(nan inf) %81) #13
  br label %82

82:                                               ; preds = %4, %12, %70
  ret void
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(i64 immarg, ptr nocapture) #1

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func i64 @_Z13get_global_idj(i32 noundef) local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func i32 @_Z16get_image_height14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0)) local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(read)
declare dso_local spir_func nofpclass(nan inf) <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.Sampler"), <2 x i32> noundef) local_unnamed_addr #3

declare dso_local spir_func target("spirv.Sampler") @__translate_sampler_initializer(i32) local_unnamed_addr

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare <4 x float> @llvm.fmuladd.v4f32(<4 x float>, <4 x float>, <4 x float>) #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(i64 immarg, ptr nocapture) #1

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func nofpclass(nan inf) <3 x float> @_Z9normalizeDv3_f(<3 x float> noundef nofpclass(nan inf)) local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func nofpclass(nan inf) float @_Z3dotDv4_fS_(<4 x float> noundef nofpclass(nan inf), <4 x float> noundef nofpclass(nan inf)) local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(read)
declare dso_local spir_func <4 x i32> @_Z12read_imageui14ocl_image2d_ro11ocl_samplerDv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.Sampler"), <2 x i32> noundef) local_unnamed_addr #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare <3 x float> @llvm.fmuladd.v3f32(<3 x float>, <3 x float>, <3 x float>) #4

; Function Attrs: convergent nounwind
declare dso_local spir_func void @_Z12write_imagef14ocl_image2d_woDv2_iDv4_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1), <2 x i32> noundef, <4 x float> noundef nofpclass(nan inf)) local_unnamed_addr #5

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func nofpclass(nan inf) <4 x float> @_Z6selectDv4_fS_Dv4_i(<4 x float> noundef nofpclass(nan inf), <4 x float> noundef nofpclass(nan inf), <4 x i32> noundef) local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func nofpclass(nan inf) <4 x float> @_Z4fmaxDv4_ff(<4 x float> noundef nofpclass(nan inf), float noundef nofpclass(nan inf)) local_unnamed_addr #2

; Function Attrs: convergent norecurse nounwind
define dso_local spir_kernel void @reduce(ptr addrspace(1) noalias nocapture noundef readonly align 4 %0, ptr addrspace(1) noundef align 4 %1, ptr addrspace(3) nocapture noundef align 4 %2, i64 noundef %3) local_unnamed_addr #0 !kernel_arg_addr_space !12 !kernel_arg_access_qual !13 !kernel_arg_type !14 !kernel_arg_base_type !14 !kernel_arg_type_qual !15 !reqd_work_group_size !16 {
  %5 = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #10
  %6 = tail call spir_func i64 @_Z12get_group_idj(i32 noundef 0) #10
  %7 = tail call spir_func i64 @_Z14get_local_sizej(i32 noundef 0) #10
  %8 = mul i64 %7, %6
  %9 = add i64 %8, %5
  %10 = icmp ult i64 %9, %3
  br i1 %10, label %11, label %14

11:                                               ; preds = %4
  %12 = getelementptr inbounds i32, ptr addrspace(1) %0, i64 %9
  %13 = load i32, ptr addrspace(1) %12, align 4, !tbaa !17
  br label %14

14:                                               ; preds = %4, %11
  %15 = phi i32 [ %13, %11 ], [ 0, %4 ]
  %16 = getelementptr inbounds i32, ptr addrspace(3) %2, i64 %5
  store i32 %15, ptr addrspace(3) %16, align 4, !tbaa !17
  %17 = tail call spir_func i64 @_Z14get_local_sizej(i32 noundef 0) #10
  %18 = lshr i64 %17, 1
  %19 = trunc i64 %18 to i32
  %20 = icmp eq i32 %19, 0
  br i1 %20, label %23, label %29

21:                                               ; preds = %40
  %22 = load i32, ptr addrspace(3) %16, align 4, !tbaa !17
  br label %23

23:                                               ; preds = %21, %14
  %24 = phi i32 [ %22, %21 ], [ %15, %14 ]
  %25 = and i32 %24, 15
  %26 = zext nneg i32 %25 to i64
  %27 = getelementptr inbounds [16 x i32], ptr addrspace(3) @reduce.bins, i64 0, i64 %26
  %28 = tail call spir_func i32 @_Z10atomic_incPU3AS3Vj(ptr addrspace(3) noundef %27) #13
  switch i64 %5, label %55 [
    i64 0, label %43
    i64 1, label %50
  ]

29:                                               ; preds = %14, %40
  %30 = phi i32 [ %41, %40 ], [ %19, %14 ]
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #13
  %31 = zext i32 %30 to i64
  %32 = icmp ult i64 %5, %31
  br i1 %32, label %33, label %40

33:                                               ; preds = %29
  %34 = getelementptr i32, ptr addrspace(3) %16, i64 %31
  %35 = load i32, ptr addrspace(3) %34, align 4, !tbaa !17
  %36 = tail call spir_func i32 @_Z3minjj(i32 noundef %35, i32 noundef 1000) #10
  %37 = xor i32 %36, %30
  %38 = load i32, ptr addrspace(3) %16, align 4, !tbaa !17
  %39 = add i32 %38, %37
  store i32 %39, ptr addrspace(3) %16, align 4, !tbaa !17
  br label %40

40:                                               ; preds = %29, %33
  %41 = lshr i32 %30, 1
  %42 = icmp ult i32 %30, 2
  br i1 %42, label %21, label %29, !llvm.loop !19

43:                                               ; preds = %23
  %44 = load i32, ptr addrspace(3) %2, align 4, !tbaa !17
  %45 = load i32, ptr addrspace(3) @reduce.bins, align 4, !tbaa !17
  %46 = tail call spir_func i64 @_Z14get_num_groupsj(i32 noundef 0) #10
  %47 = trunc i64 %46 to i32
  %48 = tail call spir_func i32 @_Z5mad24jjj(i32 noundef %44, i32 noundef %45, i32 noundef %47) #10
  %49 = tail call spir_func i32 @_Z10atomic_addPU3AS1Vjj(ptr addrspace(1) noundef %1, i32 noundef %48) #13
  br label %55

50:                                               ; preds = %23
  %51 = getelementptr inbounds i8, ptr addrspace(3) %2, i64 4
  %52 = load i32, ptr addrspace(3) %51, align 4, !tbaa !17
  %53 = tail call i32 @llvm.umax.i32(i32 %52, i32 7)
  %54 = tail call spir_func i32 @_Z14atomic_cmpxchgPU3AS1Vjjj(ptr addrspace(1) noundef %1, i32 noundef 0, i32 noundef %53) #13
  br label %55

55:                                               ; preds = %43, %23, %50
  ret void
}

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func i64 @_Z12get_local_idj(i32 noundef) local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func i64 @_Z12get_group_idj(i32 noundef) local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func i64 @_Z14get_local_sizej(i32 noundef) local_unnamed_addr #2

; Function Attrs: convergent nounwind
declare dso_local spir_func void @_Z7barrierj(i32 noundef) local_unnamed_addr #5

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func i32 @_Z3minjj(i32 noundef, i32 noundef) local_unnamed_addr #2

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z10atomic_incPU3AS3Vj(ptr addrspace(3) noundef) local_unnamed_addr #5

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z10atomic_addPU3AS1Vjj(ptr addrspace(1) noundef, i32 noundef) local_unnamed_addr #5

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func i32 @_Z5mad24jjj(i32 noundef, i32 noundef, i32 noundef) local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func i64 @_Z14get_num_groupsj(i32 noundef) local_unnamed_addr #2

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z14atomic_cmpxchgPU3AS1Vjjj(ptr addrspace(1) noundef, i32 noundef, i32 noundef) local_unnamed_addr #5

; Function Attrs: convergent norecurse nounwind
define dso_local spir_kernel void @particles(ptr addrspace(1) nocapture noundef align 16 %0, ptr addrspace(1) noundef align 4 %1, ptr addrspace(1) nocapture noundef align 4 %2, ptr nocapture noundef readonly byval(%struct.Particle) align 16 %3, double noundef nofpclass(nan inf) %4) local_unnamed_addr #0 !kernel_arg_addr_space !21 !kernel_arg_access_qual !22 !kernel_arg_type !23 !kernel_arg_base_type !24 !kernel_arg_type_qual !25 {
  %6 = alloca [8 x i32], align 4
  %7 = alloca %struct.Particle, align 16
  %8 = alloca float, align 4
  %9 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #10
  %10 = trunc i64 %9 to i32
  call void @llvm.lifetime.start.p0(i64 32, ptr nonnull %6) #11
  call void @llvm.memset.p0.i64(ptr noundef nonnull align 4 dereferenceable(32) %6, i8 0, i64 32, i1 false)
  call void @llvm.lifetime.start.p0(i64 32, ptr nonnull %7) #11
  %11 = sext i32 %10 to i64
  %12 = getelementptr inbounds %struct.Particle, ptr addrspace(1) %0, i64 %11
  call void @llvm.memcpy.p0.p1.i64(ptr noundef nonnull align 16 dereferenceable(32) %7, ptr addrspace(1) noundef align 16 dereferenceable(32) %12, i64 32, i1 false), !tbaa.struct !26
  %13 = getelementptr inbounds i8, ptr %7, i64 16
  %14 = load float, ptr %13, align 16, !tbaa !28
  %15 = getelementptr inbounds i8, ptr %3, i64 16
  %16 = load float, ptr %15, align 16, !tbaa !28
  %17 = fcmp reassoc nnan ninf nsz arcp afn ogt float %14, %16
  call void @llvm.lifetime.start.p0(i64 4, ptr nonnull %8) #11
  %18 = tail call reassoc nnan ninf nsz arcp afn spir_func nofpclass(nan inf) <4 x float> @_Z6vload4mPU3AS1Kf(i64 noundef %11, ptr addrspace(1) noundef %1) #12
  %19 = fmul reassoc nnan ninf nsz arcp afn double %4, 5.000000e-01
  %20 = fptrunc double %19 to float
  %21 = insertelement <4 x float> poison, float %20, i64 0
  %22 = shufflevector <4 x float> %21, <4 x float> poison, <4 x i32> zeroinitializer
  %23 = load <4 x float>, ptr %3, align 16, !tbaa !27
  %24 = tail call reassoc nnan ninf nsz arcp afn spir_func nofpclass(nan inf) <4 x float> @_Z3madDv4_fS_S_(<4 x float> noundef nofpclass(nan inf) %18, <4 x float> noundef nofpclass(nan inf) %22, <4 x float> noundef nofpclass(nan inf) %23) #10
  store <4 x float> %24, ptr %7, align 16, !tbaa !27
  %25 = call reassoc nnan ninf nsz arcp afn spir_func nofpclass(nan inf) float @_Z6sincosfPf(float noundef nofpclass(nan inf) %14, ptr noundef nonnull %8) #13
  %26 = call float @llvm.fabs.f32(float %14)
  %27 = fadd reassoc nnan ninf nsz arcp afn float %25, %26
  store float %27, ptr %8, align 4, !tbaa !8
  %28 = getelementptr inbounds i8, ptr %7, i64 24
  %29 = and i64 %9, 3
  %30 = getelementptr inbounds [4 x i32], ptr addrspace(2) @__const.particles.steps, i64 0, i64 %29
  %31 = load i32, ptr addrspace(2) %30, align 4, !tbaa !17
  %32 = zext i1 %17 to i32
  %33 = add nsw i32 %31, %32
  %34 = getelementptr inbounds i8, ptr %7, i64 20
  %35 = load i8, ptr %34, align 4, !tbaa !30
  %36 = load i16, ptr %28, align 8
  br label %37

37:                                               ; preds = %46, %5
  %38 = phi i8 [ %39, %46 ], [ %35, %5 ]
  %39 = add i8 %38, 1
  %40 = and i8 %38, 7
  %41 = zext nneg i8 %40 to i64
  %42 = getelementptr inbounds [8 x i32], ptr %6, i64 0, i64 %41
  %43 = load i32, ptr %42, align 4, !tbaa !17
  %44 = add nsw i32 %33, %43
  store i32 %44, ptr %42, align 4, !tbaa !17
  %45 = icmp ult i8 %39, 100
  br i1 %45, label %46, label %50

46:                                               ; preds = %37
  %47 = call spir_func zeroext i16 @_Z3abss(i16 noundef signext %36) #10
  %48 = zext i16 %47 to i32
  %49 = icmp eq i32 %48, %10
  br i1 %49, label %50, label %37

50:                                               ; preds = %37, %46
  store i8 %39, ptr %34, align 4, !tbaa !30
  %51 = and i64 %9, 7
  %52 = getelementptr inbounds [8 x i32], ptr %6, i64 0, i64 %51
  %53 = load i32, ptr %52, align 4, !tbaa !17
  %54 = sdiv i32 %53, 3
  %55 = fptosi float %27 to i32
  %56 = add i32 %54, %55
  %57 = trunc i32 %56 to i16
  %58 = getelementptr inbounds i8, ptr %7, i64 22
  %59 = srem i32 %10, 3
  %60 = sext i32 %59 to i64
  %61 = getelementptr inbounds [3 x i16], ptr %58, i64 0, i64 %60
  store i16 %57, ptr %61, align 2, !tbaa !31
  call void @llvm.memcpy.p1.p0.i64(ptr addrspace(1) noundef align 16 dereferenceable(32) %12, ptr noundef nonnull align 16 dereferenceable(32) %7, i64 32, i1 false), !tbaa.struct !26
  %62 = select i1 %17, ptr addrspace(1) %2, ptr addrspace(1) %0
  %63 = load i16, ptr addrspace(1) %62, align 4, !tbaa !31
  %64 = zext i16 %63 to i32
  %65 = getelementptr inbounds i8, ptr addrspace(1) %1, i64 16
  store i32 %64, ptr addrspace(1) %65, align 4, !tbaa !17
  call spir_func void @_Z7vstore4Dv4_fmPU3AS1f(<4 x float> noundef nofpclass(nan inf) %24, i64 noundef %11, ptr addrspace(1) noundef %1) #13
  %66 = fmul reassoc nnan ninf nsz arcp afn <4 x float> %24, <float 2.550000e+02, float 2.550000e+02, float 2.550000e+02, float 2.550000e+02>
  %67 = call spir_func <4 x i8> @_Z22convert_uchar4_sat_rteDv4_f(<4 x float> noundef nofpclass(nan inf) %66) #10
  %68 = getelementptr inbounds <4 x i8>, ptr addrspace(1) %2, i64 %11
  store <4 x i8> %67, ptr addrspace(1) %68, align 4, !tbaa !27
  %69 = icmp eq ptr addrspace(1) %1, null
  br i1 %69, label %78, label %70

70:                                               ; preds = %50
  %71 = ptrtoint ptr addrspace(1) %1 to i64
  %72 = and i64 %71, 12
  %73 = icmp eq i64 %72, 0
  br i1 %73, label %74, label %78

74:                                               ; preds = %70
  %75 = fptosi double %4 to i64
  %76 = mul nsw i64 %75, -5000000000
  %77 = sitofp i64 %76 to float
  call spir_func void @_Z11vstore_halffmPU3AS1Dh(float noundef nofpclass(nan inf) %77, i64 noundef %11, ptr addrspace(1) noundef nonnull %1) #13
  br label %78

78:                                               ; preds = %74, %70, %50
  br i1 %17, label %81, label %79

79:                                               ; preds = %78
  %80 = call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) noundef @.str, i32 noundef %10) #13
  br label %81

81:                                               ; preds = %79, %78
  call void @llvm.lifetime.end.p0(i64 4, ptr nonnull %8) #11
  call void @llvm.lifetime.end.p0(i64 32, ptr nonnull %7) #11
  call void @llvm.lifetime.end.p0(i64 32, ptr nonnull %6) #11
  ret void
}

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i64(ptr nocapture writeonly, i8, i64, i1 immarg) #6

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p1.i64(ptr noalias nocapture writeonly, ptr addrspace(1) noalias nocapture readonly, i64, i1 immarg) #7

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func nofpclass(nan inf) <4 x float> @_Z3madDv4_fS_S_(<4 x float> noundef nofpclass(nan inf), <4 x float> noundef nofpclass(nan inf), <4 x float> noundef nofpclass(nan inf)) local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(read)
declare dso_local spir_func nofpclass(nan inf) <4 x float> @_Z6vload4mPU3AS1Kf(i64 noundef, ptr addrspace(1) noundef) local_unnamed_addr #3

; Function Attrs: convergent nounwind
declare dso_local spir_func nofpclass(nan inf) float @_Z6sincosfPf(float noundef nofpclass(nan inf), ptr noundef) local_unnamed_addr #5

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func zeroext i16 @_Z3abss(i16 noundef signext) local_unnamed_addr #2

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p1.p0.i64(ptr addrspace(1) noalias nocapture writeonly, ptr noalias nocapture readonly, i64, i1 immarg) #7

; Function Attrs: convergent nounwind
declare dso_local spir_func void @_Z7vstore4Dv4_fmPU3AS1f(<4 x float> noundef nofpclass(nan inf), i64 noundef, ptr addrspace(1) noundef) local_unnamed_addr #5

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func <4 x i8> @_Z22convert_uchar4_sat_rteDv4_f(<4 x float> noundef nofpclass(nan inf)) local_unnamed_addr #2

; Function Attrs: convergent nounwind
declare dso_local spir_func void @_Z11vstore_halffmPU3AS1Dh(float noundef nofpclass(nan inf), i64 noundef, ptr addrspace(1) noundef) local_unnamed_addr #5

; Function Attrs: convergent nofree nounwind
declare dso_local spir_func noundef i32 @printf(ptr addrspace(2) nocapture noundef readonly, ...) local_unnamed_addr #8

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func nofpclass(nan inf) float @_Z5clampfff(float noundef nofpclass(nan inf), float noundef nofpclass(nan inf), float noundef nofpclass(nan inf)) local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func i32 @_Z5isnanf(float noundef nofpclass(nan inf)) local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func nofpclass(nan inf) float @_Z11native_sqrtf(float noundef nofpclass(nan inf)) local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func nofpclass(nan inf) float @_Z3expf(float noundef nofpclass(nan inf)) local_unnamed_addr #2

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fabs.f32(float) #9

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.umax.i32(i32, i32) #9

attributes #0 = { convergent norecurse nounwind "approx-func-fp-math"="true" "frame-pointer"="all" "less-precise-fpmad"="true" "no-infs-fp-math"="true" "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { convergent mustprogress nofree nounwind willreturn memory(none) "approx-func-fp-math"="true" "frame-pointer"="all" "less-precise-fpmad"="true" "no-infs-fp-math"="true" "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #3 = { convergent mustprogress nofree nounwind willreturn memory(read) "approx-func-fp-math"="true" "frame-pointer"="all" "less-precise-fpmad"="true" "no-infs-fp-math"="true" "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #4 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #5 = { convergent nounwind "approx-func-fp-math"="true" "frame-pointer"="all" "less-precise-fpmad"="true" "no-infs-fp-math"="true" "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #6 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #7 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #8 = { convergent nofree nounwind "approx-func-fp-math"="true" "frame-pointer"="all" "less-precise-fpmad"="true" "no-infs-fp-math"="true" "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #9 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #10 = { convergent nounwind willreturn memory(none) }
attributes #11 = { nounwind }
attributes #12 = { convergent nounwind willreturn memory(read) }
attributes #13 = { convergent nounwind }

!llvm.module.flags = !{!0, !1}
!opencl.ocl.version = !{!2}
!opencl.spir.version = !{!2}
!llvm.ident = !{!3}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 1, i32 2}
!3 = !{!"Debian clang version 19.1.7 (3~deb12u1)"}
!4 = !{i32 1, i32 1, i32 0, i32 0}
!5 = !{!"read_only", !"write_only", !"none", !"none"}
!6 = !{!"image2d_t", !"image2d_t", !"int", !"Step"}
!7 = !{!"", !"", !"", !""}
!8 = !{!9, !9, i64 0}
!9 = !{!"float", !10, i64 0}
!10 = !{!"omnipotent char", !11, i64 0}
!11 = !{!"Simple C/C++ TBAA"}
!12 = !{i32 1, i32 1, i32 3, i32 0}
!13 = !{!"none", !"none", !"none", !"none"}
!14 = !{!"uint*", !"uint*", !"uint*", !"ulong"}
!15 = !{!"restrict const", !"", !"", !""}
!16 = !{i32 64, i32 1, i32 1}
!17 = !{!18, !18, i64 0}
!18 = !{!"int", !10, i64 0}
!19 = distinct !{!19, !20}
!20 = !{!"llvm.loop.unroll.disable"}
!21 = !{i32 1, i32 1, i32 1, i32 0, i32 0}
!22 = !{!"none", !"none", !"none", !"none", !"none"}
!23 = !{!"Particle*", !"float*", !"uchar4*", !"Particle", !"double"}
!24 = !{!"Particle*", !"float*", !"uchar __attribute__((ext_vector_type(4)))*", !"Particle", !"double"}
!25 = !{!"", !"", !"", !"", !""}
!26 = !{i64 0, i64 16, !27, i64 16, i64 4, !8, i64 20, i64 1, !27, i64 22, i64 6, !27}
!27 = !{!10, !10, i64 0}
!28 = !{!29, !9, i64 16}
!29 = !{!"", !10, i64 0, !9, i64 16, !10, i64 20, !10, i64 22}
!30 = !{!29, !10, i64 20}
!31 = !{!32, !32, i64 0}
!32 = !{!"short", !10, i64 0}
