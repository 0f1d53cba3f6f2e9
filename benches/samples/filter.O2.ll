; ModuleID = 'filter.cl'
source_filename = "filter.cl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

@falloff = dso_local local_unnamed_addr addrspace(2) constant [4 x float] [float 1.000000e+00, float 0x3FE3333340000000, float 2.500000e-01, float 0x3FA99999A0000000], align 4

; Function Attrs: convergent mustprogress nofree norecurse nounwind willreturn memory(none)
define dso_local spir_func float @luminance(<4 x float> noundef %0) local_unnamed_addr #0 {
  %2 = shufflevector <4 x float> %0, <4 x float> poison, <3 x i32> <i32 0, i32 1, i32 2>
  %3 = tail call spir_func float @_Z3dotDv3_fS_(<3 x float> noundef %2, <3 x float> noundef <float 0x3FCB367A00000000, float 0x3FE6E2EB20000000, float 0x3FB27BB300000000>) #7
  ret float %3
}

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func float @_Z3dotDv3_fS_(<3 x float> noundef, <3 x float> noundef) local_unnamed_addr #1

; Function Attrs: convergent nofree norecurse nounwind memory(argmem: readwrite)
define dso_local spir_kernel void @smooth(ptr addrspace(1) nocapture noundef writeonly align 16 %0, ptr addrspace(1) nocapture noundef readonly align 16 %1, ptr addrspace(2) nocapture noundef readonly align 16 %2, i32 noundef %3) local_unnamed_addr #2 !kernel_arg_addr_space !4 !kernel_arg_access_qual !5 !kernel_arg_type !6 !kernel_arg_base_type !7 !kernel_arg_type_qual !8 {
  %5 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #7
  %6 = trunc i64 %5 to i32
  %7 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 1) #7
  %8 = trunc i64 %7 to i32
  %9 = mul i32 %8, %3
  %10 = getelementptr inbounds i8, ptr addrspace(2) %2, i64 16
  %11 = load i32, ptr addrspace(2) %10, align 16, !tbaa !9
  %12 = icmp slt i32 %11, 0
  br i1 %12, label %13, label %16

13:                                               ; preds = %4
  %14 = add nsw i32 %9, %6
  %15 = sext i32 %14 to i64
  br label %26

16:                                               ; preds = %4
  %17 = sub nsw i32 0, %11
  %18 = add nsw i32 %3, -1
  %19 = add nsw i32 %9, %6
  %20 = sext i32 %19 to i64
  %21 = getelementptr inbounds <4 x float>, ptr addrspace(1) %1, i64 %20
  %22 = load <4 x float>, ptr addrspace(1) %21, align 16, !tbaa !15
  %23 = shufflevector <4 x float> %22, <4 x float> poison, <3 x i32> <i32 0, i32 1, i32 2>
  %24 = getelementptr inbounds i8, ptr addrspace(2) %2, i64 20
  %25 = load float, ptr addrspace(2) %24, align 4, !tbaa !16
  br label %36

26:                                               ; preds = %65, %13
  %27 = phi i64 [ %15, %13 ], [ %20, %65 ]
  %28 = phi float [ 0.000000e+00, %13 ], [ %66, %65 ]
  %29 = phi <4 x float> [ zeroinitializer, %13 ], [ %67, %65 ]
  %30 = load <4 x float>, ptr addrspace(2) %2, align 16, !tbaa !15
  %31 = fmul <4 x float> %29, %30
  %32 = insertelement <4 x float> poison, float %28, i64 0
  %33 = shufflevector <4 x float> %32, <4 x float> poison, <4 x i32> zeroinitializer
  %34 = fdiv <4 x float> %31, %33, !fpmath !17
  %35 = getelementptr inbounds <4 x float>, ptr addrspace(1) %0, i64 %27
  store <4 x float> %34, ptr addrspace(1) %35, align 16, !tbaa !15
  ret void

36:                                               ; preds = %16, %65
  %37 = phi <4 x float> [ zeroinitializer, %16 ], [ %67, %65 ]
  %38 = phi float [ 0.000000e+00, %16 ], [ %66, %65 ]
  %39 = phi i32 [ %17, %16 ], [ %68, %65 ]
  %40 = add nsw i32 %39, %6
  %41 = tail call spir_func i32 @_Z5clampiii(i32 noundef %40, i32 noundef 0, i32 noundef %18) #7
  %42 = add nsw i32 %41, %9
  %43 = sext i32 %42 to i64
  %44 = getelementptr inbounds <4 x float>, ptr addrspace(1) %1, i64 %43
  %45 = load <4 x float>, ptr addrspace(1) %44, align 16, !tbaa !15
  %46 = shufflevector <4 x float> %45, <4 x float> poison, <3 x i32> <i32 0, i32 1, i32 2>
  %47 = tail call spir_func float @_Z3dotDv3_fS_(<3 x float> noundef %46, <3 x float> noundef <float 0x3FCB367A00000000, float 0x3FE6E2EB20000000, float 0x3FB27BB300000000>) #7
  %48 = tail call spir_func float @_Z3dotDv3_fS_(<3 x float> noundef %23, <3 x float> noundef <float 0x3FCB367A00000000, float 0x3FE6E2EB20000000, float 0x3FB27BB300000000>) #7
  %49 = fsub float %47, %48
  %50 = tail call spir_func float @_Z4fabsf(float noundef %49) #7
  %51 = fcmp ogt float %50, %25
  br i1 %51, label %65, label %52

52:                                               ; preds = %36
  %53 = tail call spir_func i32 @_Z3absi(i32 noundef %39) #7
  %54 = and i32 %53, 3
  %55 = zext nneg i32 %54 to i64
  %56 = getelementptr inbounds [4 x float], ptr addrspace(2) @falloff, i64 0, i64 %55
  %57 = load float, ptr addrspace(2) %56, align 4, !tbaa !18
  %58 = fneg float %50
  %59 = tail call spir_func float @_Z3expf(float noundef %58) #7
  %60 = fmul float %57, %59
  %61 = insertelement <4 x float> poison, float %60, i64 0
  %62 = shufflevector <4 x float> %61, <4 x float> poison, <4 x i32> zeroinitializer
  %63 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %62, <4 x float> %45, <4 x float> %37)
  %64 = fadd float %38, %60
  br label %65

65:                                               ; preds = %36, %52
  %66 = phi float [ %64, %52 ], [ %38, %36 ]
  %67 = phi <4 x float> [ %63, %52 ], [ %37, %36 ]
  %68 = add nsw i32 %39, 1
  %69 = icmp slt i32 %39, %11
  br i1 %69, label %36, label %26
}

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func i64 @_Z13get_global_idj(i32 noundef) local_unnamed_addr #1

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func i32 @_Z5clampiii(i32 noundef, i32 noundef, i32 noundef) local_unnamed_addr #1

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func float @_Z4fabsf(float noundef) local_unnamed_addr #1

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func i32 @_Z3absi(i32 noundef) local_unnamed_addr #1

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func float @_Z3expf(float noundef) local_unnamed_addr #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare <4 x float> @llvm.fmuladd.v4f32(<4 x float>, <4 x float>, <4 x float>) #3

; Function Attrs: convergent norecurse nounwind
define dso_local spir_kernel void @histogram(ptr addrspace(1) noundef align 4 %0, ptr addrspace(1) nocapture noundef readonly align 16 %1, ptr addrspace(3) noundef align 4 %2) local_unnamed_addr #4 !kernel_arg_addr_space !19 !kernel_arg_access_qual !20 !kernel_arg_type !21 !kernel_arg_base_type !22 !kernel_arg_type_qual !23 {
  %4 = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #7
  %5 = and i64 %4, 4294967295
  %6 = getelementptr inbounds i32, ptr addrspace(3) %2, i64 %5
  store i32 0, ptr addrspace(3) %6, align 4, !tbaa !24
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #8
  %7 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #7
  %8 = getelementptr inbounds <4 x float>, ptr addrspace(1) %1, i64 %7
  %9 = load <4 x float>, ptr addrspace(1) %8, align 16, !tbaa !15
  %10 = shufflevector <4 x float> %9, <4 x float> poison, <3 x i32> <i32 0, i32 1, i32 2>
  %11 = tail call spir_func float @_Z3dotDv3_fS_(<3 x float> noundef %10, <3 x float> noundef <float 0x3FCB367A00000000, float 0x3FE6E2EB20000000, float 0x3FB27BB300000000>) #7
  %12 = fmul float %11, 2.550000e+02
  %13 = tail call spir_func zeroext i8 @_Z17convert_uchar_satf(float noundef %12) #7
  %14 = zext i8 %13 to i64
  %15 = getelementptr inbounds i32, ptr addrspace(3) %2, i64 %14
  %16 = tail call spir_func i32 @_Z10atomic_incPU3AS3Vj(ptr addrspace(3) noundef %15) #8
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #8
  %17 = load i32, ptr addrspace(3) %6, align 4, !tbaa !24
  %18 = icmp eq i32 %17, 0
  br i1 %18, label %22, label %19

19:                                               ; preds = %3
  %20 = getelementptr inbounds i32, ptr addrspace(1) %0, i64 %5
  %21 = tail call spir_func i32 @_Z10atomic_addPU3AS1Vjj(ptr addrspace(1) noundef %20, i32 noundef %17) #8
  br label %22

22:                                               ; preds = %19, %3
  ret void
}

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func i64 @_Z12get_local_idj(i32 noundef) local_unnamed_addr #1

; Function Attrs: convergent nounwind
declare dso_local spir_func void @_Z7barrierj(i32 noundef) local_unnamed_addr #5

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z10atomic_incPU3AS3Vj(ptr addrspace(3) noundef) local_unnamed_addr #5

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func zeroext i8 @_Z17convert_uchar_satf(float noundef) local_unnamed_addr #1

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @_Z10atomic_addPU3AS1Vjj(ptr addrspace(1) noundef, i32 noundef) local_unnamed_addr #5

; Function Attrs: convergent mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite)
define dso_local spir_kernel void @quantise(ptr addrspace(1) nocapture noundef writeonly align 4 %0, ptr addrspace(1) nocapture noundef readonly align 16 %1, i32 noundef %2) local_unnamed_addr #6 !kernel_arg_addr_space !25 !kernel_arg_access_qual !20 !kernel_arg_type !26 !kernel_arg_base_type !27 !kernel_arg_type_qual !23 {
  %4 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #7
  %5 = getelementptr inbounds <4 x float>, ptr addrspace(1) %1, i64 %4
  %6 = load <4 x float>, ptr addrspace(1) %5, align 16, !tbaa !15
  %7 = extractelement <4 x float> %6, i64 3
  %8 = fcmp ogt float %7, 0.000000e+00
  br i1 %8, label %9, label %18

9:                                                ; preds = %3
  %10 = trunc i64 %4 to i32
  %11 = xor i32 %10, %2
  %12 = mul i32 %11, -1640531535
  %13 = lshr i32 %12, 15
  %14 = xor i32 %13, %12
  %15 = and i32 %14, 255
  %16 = uitofp nneg i32 %15 to float
  %17 = fmul float %16, 3.906250e-03
  br label %18

18:                                               ; preds = %3, %9
  %19 = phi float [ %17, %9 ], [ 5.000000e-01, %3 ]
  %20 = tail call spir_func <4 x float> @_Z4sqrtDv4_f(<4 x float> noundef %6) #7, !fpmath !28
  %21 = insertelement <4 x float> poison, float %19, i64 0
  %22 = shufflevector <4 x float> %21, <4 x float> poison, <4 x i32> zeroinitializer
  %23 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %20, <4 x float> <float 2.550000e+02, float 2.550000e+02, float 2.550000e+02, float 2.550000e+02>, <4 x float> %22)
  %24 = tail call spir_func <4 x i8> @_Z18convert_uchar4_satDv4_f(<4 x float> noundef %23) #7
  %25 = getelementptr inbounds <4 x i8>, ptr addrspace(1) %0, i64 %4
  store <4 x i8> %24, ptr addrspace(1) %25, align 4, !tbaa !15
  ret void
}

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func <4 x i8> @_Z18convert_uchar4_satDv4_f(<4 x float> noundef) local_unnamed_addr #1

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare dso_local spir_func <4 x float> @_Z4sqrtDv4_f(<4 x float> noundef) local_unnamed_addr #1

attributes #0 = { convergent mustprogress nofree norecurse nounwind willreturn memory(none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #1 = { convergent mustprogress nofree nounwind willreturn memory(none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #2 = { convergent nofree norecurse nounwind memory(argmem: readwrite) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #3 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { convergent norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #5 = { convergent nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #6 = { convergent mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #7 = { convergent nounwind willreturn memory(none) }
attributes #8 = { convergent nounwind }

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
!9 = !{!10, !13, i64 16}
!10 = !{!"", !11, i64 0, !13, i64 16, !14, i64 20}
!11 = !{!"omnipotent char", !12, i64 0}
!12 = !{!"Simple C/C++ TBAA"}
!13 = !{!"int", !11, i64 0}
!14 = !{!"float", !11, i64 0}
!15 = !{!11, !11, i64 0}
!16 = !{!10, !14, i64 20}
!17 = !{float 2.500000e+00}
!18 = !{!14, !14, i64 0}
!19 = !{i32 1, i32 1, i32 3}
!20 = !{!"none", !"none", !"none"}
!21 = !{!"uint*", !"float4*", !"uint*"}
!22 = !{!"uint*", !"float __attribute__((ext_vector_type(4)))*", !"uint*"}
!23 = !{!"", !"const", !""}
!24 = !{!13, !13, i64 0}
!25 = !{i32 1, i32 1, i32 0}
!26 = !{!"uchar4*", !"float4*", !"uint"}
!27 = !{!"uchar __attribute__((ext_vector_type(4)))*", !"float __attribute__((ext_vector_type(4)))*", !"uint"}
!28 = !{float 3.000000e+00}
