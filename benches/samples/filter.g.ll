; ModuleID = 'filter.cl'
source_filename = "filter.cl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

%struct.Settings = type { <4 x float>, i32, float, [8 x i8] }

@falloff = dso_local addrspace(2) constant [4 x float] [float 1.000000e+00, float 0x3FE3333340000000, float 2.500000e-01, float 0x3FA99999A0000000], align 4, !dbg !0

; Function Attrs: convergent noinline norecurse nounwind optnone
define dso_local spir_func float @luminance(<4 x float> noundef %0) #0 !dbg !15 {
  %2 = alloca <4 x float>, align 16
  %3 = alloca <3 x float>, align 16
  store <4 x float> %0, ptr %2, align 16
    #dbg_declare(ptr %2, !22, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !23)
  %4 = load <4 x float>, ptr %2, align 16, !dbg !24
  %5 = shufflevector <4 x float> %4, <4 x float> poison, <3 x i32> <i32 0, i32 1, i32 2>, !dbg !24
  store <4 x float> <float 0x3FCB367A00000000, float 0x3FE6E2EB20000000, float 0x3FB27BB300000000, float undef>, ptr %3, align 16, !dbg !25
  %6 = load <4 x float>, ptr %3, align 16, !dbg !25
  %7 = shufflevector <4 x float> %6, <4 x float> poison, <3 x i32> <i32 0, i32 1, i32 2>, !dbg !25
  %8 = call spir_func float @_Z3dotDv3_fS_(<3 x float> noundef %5, <3 x float> noundef %7) #5, !dbg !26
  ret float %8, !dbg !27
}

; Function Attrs: convergent nounwind willreturn memory(none)
declare dso_local spir_func float @_Z3dotDv3_fS_(<3 x float> noundef, <3 x float> noundef) #1

; Function Attrs: convergent noinline norecurse nounwind optnone
define dso_local spir_kernel void @smooth(ptr addrspace(1) noundef align 16 %0, ptr addrspace(1) noundef align 16 %1, ptr addrspace(2) noundef align 16 %2, i32 noundef %3) #2 !dbg !28 !kernel_arg_addr_space !42 !kernel_arg_access_qual !43 !kernel_arg_type !44 !kernel_arg_base_type !45 !kernel_arg_type_qual !46 {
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
    #dbg_declare(ptr %5, !47, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !48)
  store ptr addrspace(1) %1, ptr %6, align 8
    #dbg_declare(ptr %6, !49, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !50)
  store ptr addrspace(2) %2, ptr %7, align 8
    #dbg_declare(ptr %7, !51, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !52)
  store i32 %3, ptr %8, align 4
    #dbg_declare(ptr %8, !53, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !54)
    #dbg_declare(ptr %9, !55, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !56)
  %17 = call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #5, !dbg !57
  %18 = trunc i64 %17 to i32, !dbg !57
  store i32 %18, ptr %9, align 4, !dbg !56
    #dbg_declare(ptr %10, !58, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !59)
  %19 = call spir_func i64 @_Z13get_global_idj(i32 noundef 1) #5, !dbg !60
  %20 = load i32, ptr %8, align 4, !dbg !61
  %21 = sext i32 %20 to i64, !dbg !61
  %22 = mul i64 %19, %21, !dbg !62
  %23 = trunc i64 %22 to i32, !dbg !60
  store i32 %23, ptr %10, align 4, !dbg !59
    #dbg_declare(ptr %11, !63, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !64)
  store <4 x float> zeroinitializer, ptr %11, align 16, !dbg !64
    #dbg_declare(ptr %12, !65, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !66)
  store float 0.000000e+00, ptr %12, align 4, !dbg !66
    #dbg_declare(ptr %13, !67, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !69)
  %24 = load ptr addrspace(2), ptr %7, align 8, !dbg !70
  %25 = getelementptr inbounds %struct.Settings, ptr addrspace(2) %24, i32 0, i32 1, !dbg !71
  %26 = load i32, ptr addrspace(2) %25, align 16, !dbg !71
  %27 = sub nsw i32 0, %26, !dbg !72
  store i32 %27, ptr %13, align 4, !dbg !69
  br label %28, !dbg !73

28:                                               ; preds = %85, %4
  %29 = load i32, ptr %13, align 4, !dbg !74
  %30 = load ptr addrspace(2), ptr %7, align 8, !dbg !76
  %31 = getelementptr inbounds %struct.Settings, ptr addrspace(2) %30, i32 0, i32 1, !dbg !77
  %32 = load i32, ptr addrspace(2) %31, align 16, !dbg !77
  %33 = icmp sle i32 %29, %32, !dbg !78
  br i1 %33, label %34, label %88, !dbg !79

34:                                               ; preds = %28
    #dbg_declare(ptr %14, !80, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !82)
  %35 = load ptr addrspace(1), ptr %6, align 8, !dbg !83
  %36 = load i32, ptr %10, align 4, !dbg !84
  %37 = load i32, ptr %9, align 4, !dbg !85
  %38 = load i32, ptr %13, align 4, !dbg !86
  %39 = add nsw i32 %37, %38, !dbg !87
  %40 = load i32, ptr %8, align 4, !dbg !88
  %41 = sub nsw i32 %40, 1, !dbg !89
  %42 = call spir_func i32 @_Z5clampiii(i32 noundef %39, i32 noundef 0, i32 noundef %41) #5, !dbg !90
  %43 = add nsw i32 %36, %42, !dbg !91
  %44 = sext i32 %43 to i64, !dbg !83
  %45 = getelementptr inbounds <4 x float>, ptr addrspace(1) %35, i64 %44, !dbg !83
  %46 = load <4 x float>, ptr addrspace(1) %45, align 16, !dbg !83
  store <4 x float> %46, ptr %14, align 16, !dbg !82
    #dbg_declare(ptr %15, !92, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !93)
  %47 = load <4 x float>, ptr %14, align 16, !dbg !94
  %48 = call spir_func float @luminance(<4 x float> noundef %47) #6, !dbg !95
  %49 = load ptr addrspace(1), ptr %6, align 8, !dbg !96
  %50 = load i32, ptr %10, align 4, !dbg !97
  %51 = load i32, ptr %9, align 4, !dbg !98
  %52 = add nsw i32 %50, %51, !dbg !99
  %53 = sext i32 %52 to i64, !dbg !96
  %54 = getelementptr inbounds <4 x float>, ptr addrspace(1) %49, i64 %53, !dbg !96
  %55 = load <4 x float>, ptr addrspace(1) %54, align 16, !dbg !96
  %56 = call spir_func float @luminance(<4 x float> noundef %55) #6, !dbg !100
  %57 = fsub float %48, %56, !dbg !101
  %58 = call spir_func float @_Z4fabsf(float noundef %57) #5, !dbg !102
  store float %58, ptr %15, align 4, !dbg !93
  %59 = load float, ptr %15, align 4, !dbg !103
  %60 = load ptr addrspace(2), ptr %7, align 8, !dbg !105
  %61 = getelementptr inbounds %struct.Settings, ptr addrspace(2) %60, i32 0, i32 2, !dbg !106
  %62 = load float, ptr addrspace(2) %61, align 4, !dbg !106
  %63 = fcmp ogt float %59, %62, !dbg !107
  br i1 %63, label %64, label %65, !dbg !108

64:                                               ; preds = %34
  br label %85, !dbg !109

65:                                               ; preds = %34
    #dbg_declare(ptr %16, !110, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !111)
  %66 = load i32, ptr %13, align 4, !dbg !112
  %67 = call spir_func i32 @_Z3absi(i32 noundef %66) #5, !dbg !113
  %68 = and i32 %67, 3, !dbg !114
  %69 = zext i32 %68 to i64, !dbg !115
  %70 = getelementptr inbounds [4 x float], ptr addrspace(2) @falloff, i64 0, i64 %69, !dbg !115
  %71 = load float, ptr addrspace(2) %70, align 4, !dbg !115
  %72 = load float, ptr %15, align 4, !dbg !116
  %73 = fneg float %72, !dbg !117
  %74 = call spir_func float @_Z3expf(float noundef %73) #5, !dbg !118
  %75 = fmul float %71, %74, !dbg !119
  store float %75, ptr %16, align 4, !dbg !111
  %76 = load float, ptr %16, align 4, !dbg !120
  %77 = insertelement <4 x float> poison, float %76, i64 0, !dbg !120
  %78 = shufflevector <4 x float> %77, <4 x float> poison, <4 x i32> zeroinitializer, !dbg !120
  %79 = load <4 x float>, ptr %14, align 16, !dbg !121
  %80 = load <4 x float>, ptr %11, align 16, !dbg !122
  %81 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %78, <4 x float> %79, <4 x float> %80), !dbg !122
  store <4 x float> %81, ptr %11, align 16, !dbg !122
  %82 = load float, ptr %16, align 4, !dbg !123
  %83 = load float, ptr %12, align 4, !dbg !124
  %84 = fadd float %83, %82, !dbg !124
  store float %84, ptr %12, align 4, !dbg !124
  br label %85, !dbg !125

85:                                               ; preds = %65, %64
  %86 = load i32, ptr %13, align 4, !dbg !126
  %87 = add nsw i32 %86, 1, !dbg !126
  store i32 %87, ptr %13, align 4, !dbg !126
  br label %28, !dbg !127, !llvm.loop !128

88:                                               ; preds = %28
  %89 = load ptr addrspace(2), ptr %7, align 8, !dbg !130
  %90 = getelementptr inbounds %struct.Settings, ptr addrspace(2) %89, i32 0, i32 0, !dbg !131
  %91 = load <4 x float>, ptr addrspace(2) %90, align 16, !dbg !131
  %92 = load <4 x float>, ptr %11, align 16, !dbg !132
  %93 = fmul <4 x float> %91, %92, !dbg !133
  %94 = load float, ptr %12, align 4, !dbg !134
  %95 = insertelement <4 x float> poison, float %94, i64 0, !dbg !134
  %96 = shufflevector <4 x float> %95, <4 x float> poison, <4 x i32> zeroinitializer, !dbg !134
  %97 = fdiv <4 x float> %93, %96, !dbg !135, !fpmath !136
  %98 = load ptr addrspace(1), ptr %5, align 8, !dbg !137
  %99 = load i32, ptr %10, align 4, !dbg !138
  %100 = load i32, ptr %9, align 4, !dbg !139
  %101 = add nsw i32 %99, %100, !dbg !140
  %102 = sext i32 %101 to i64, !dbg !137
  %103 = getelementptr inbounds <4 x float>, ptr addrspace(1) %98, i64 %102, !dbg !137
  store <4 x float> %97, ptr addrspace(1) %103, align 16, !dbg !141
  ret void, !dbg !142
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
define dso_local spir_kernel void @histogram(ptr addrspace(1) noundef align 4 %0, ptr addrspace(1) noundef align 16 %1, ptr addrspace(3) noundef align 4 %2) #2 !dbg !143 !kernel_arg_addr_space !150 !kernel_arg_access_qual !151 !kernel_arg_type !152 !kernel_arg_base_type !153 !kernel_arg_type_qual !154 {
  %4 = alloca ptr addrspace(1), align 8
  %5 = alloca ptr addrspace(1), align 8
  %6 = alloca ptr addrspace(3), align 8
  %7 = alloca i32, align 4
  store ptr addrspace(1) %0, ptr %4, align 8
    #dbg_declare(ptr %4, !155, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !156)
  store ptr addrspace(1) %1, ptr %5, align 8
    #dbg_declare(ptr %5, !157, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !158)
  store ptr addrspace(3) %2, ptr %6, align 8
    #dbg_declare(ptr %6, !159, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !160)
    #dbg_declare(ptr %7, !161, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !162)
  %8 = call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #5, !dbg !163
  %9 = trunc i64 %8 to i32, !dbg !163
  store i32 %9, ptr %7, align 4, !dbg !162
  %10 = load ptr addrspace(3), ptr %6, align 8, !dbg !164
  %11 = load i32, ptr %7, align 4, !dbg !165
  %12 = zext i32 %11 to i64, !dbg !164
  %13 = getelementptr inbounds i32, ptr addrspace(3) %10, i64 %12, !dbg !164
  store i32 0, ptr addrspace(3) %13, align 4, !dbg !166
  call spir_func void @_Z7barrierj(i32 noundef 1) #6, !dbg !167
  %14 = load ptr addrspace(3), ptr %6, align 8, !dbg !168
  %15 = load ptr addrspace(1), ptr %5, align 8, !dbg !169
  %16 = call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #5, !dbg !170
  %17 = getelementptr inbounds <4 x float>, ptr addrspace(1) %15, i64 %16, !dbg !169
  %18 = load <4 x float>, ptr addrspace(1) %17, align 16, !dbg !169
  %19 = call spir_func float @luminance(<4 x float> noundef %18) #6, !dbg !171
  %20 = fmul float 2.550000e+02, %19, !dbg !172
  %21 = call spir_func zeroext i8 @_Z17convert_uchar_satf(float noundef %20) #5, !dbg !173
  %22 = zext i8 %21 to i64, !dbg !168
  %23 = getelementptr inbounds i32, ptr addrspace(3) %14, i64 %22, !dbg !168
  %24 = call spir_func i32 @_Z10atomic_incPU3AS3Vj(ptr addrspace(3) noundef %23) #6, !dbg !174
  call spir_func void @_Z7barrierj(i32 noundef 1) #6, !dbg !175
  %25 = load ptr addrspace(3), ptr %6, align 8, !dbg !176
  %26 = load i32, ptr %7, align 4, !dbg !178
  %27 = zext i32 %26 to i64, !dbg !176
  %28 = getelementptr inbounds i32, ptr addrspace(3) %25, i64 %27, !dbg !176
  %29 = load i32, ptr addrspace(3) %28, align 4, !dbg !176
  %30 = icmp ne i32 %29, 0, !dbg !179
  br i1 %30, label %31, label %42, !dbg !180

31:                                               ; preds = %3
  %32 = load ptr addrspace(1), ptr %4, align 8, !dbg !181
  %33 = load i32, ptr %7, align 4, !dbg !182
  %34 = zext i32 %33 to i64, !dbg !181
  %35 = getelementptr inbounds i32, ptr addrspace(1) %32, i64 %34, !dbg !181
  %36 = load ptr addrspace(3), ptr %6, align 8, !dbg !183
  %37 = load i32, ptr %7, align 4, !dbg !184
  %38 = zext i32 %37 to i64, !dbg !183
  %39 = getelementptr inbounds i32, ptr addrspace(3) %36, i64 %38, !dbg !183
  %40 = load i32, ptr addrspace(3) %39, align 4, !dbg !183
  %41 = call spir_func i32 @_Z10atomic_addPU3AS1Vjj(ptr addrspace(1) noundef %35, i32 noundef %40) #6, !dbg !185
  br label %42, !dbg !185

42:                                               ; preds = %31, %3
  ret void, !dbg !186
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

attributes #0 = { convergent noinline norecurse nounwind optnone "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #1 = { convergent nounwind willreturn memory(none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #2 = { convergent noinline norecurse nounwind optnone "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #3 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { convergent nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #5 = { convergent nounwind willreturn memory(none) }
attributes #6 = { convergent nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!9, !10, !11, !12}
!opencl.ocl.version = !{!13}
!opencl.spir.version = !{!13}
!llvm.ident = !{!14}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression(DW_OP_constu, 2, DW_OP_swap, DW_OP_xderef))
!1 = distinct !DIGlobalVariable(name: "falloff", scope: !2, file: !3, line: 13, type: !5, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !3, producer: "Debian clang version 19.1.7 (3~deb12u1)", isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, globals: !4, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "filter.cl", directory: ".", checksumkind: CSK_MD5, checksum: "0774073f2047840369167a5953bbf9ce")
!4 = !{!0}
!5 = !DICompositeType(tag: DW_TAG_array_type, baseType: !6, size: 128, elements: !7)
!6 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!7 = !{!8}
!8 = !DISubrange(count: 4)
!9 = !{i32 7, !"Dwarf Version", i32 5}
!10 = !{i32 2, !"Debug Info Version", i32 3}
!11 = !{i32 1, !"wchar_size", i32 4}
!12 = !{i32 7, !"frame-pointer", i32 2}
!13 = !{i32 1, i32 2}
!14 = !{!"Debian clang version 19.1.7 (3~deb12u1)"}
!15 = distinct !DISubprogram(name: "luminance", scope: !3, file: !3, line: 15, type: !16, scopeLine: 15, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, retainedNodes: !21)
!16 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !17)
!17 = !{!6, !18}
!18 = !DIDerivedType(tag: DW_TAG_typedef, name: "float4", file: !19, line: 209, baseType: !20)
!19 = !DIFile(filename: "/usr/lib/llvm-19/lib/clang/19/include/opencl-c-base.h", directory: "", checksumkind: CSK_MD5, checksum: "e6ba2e9ca1eaf45c753d86ea430e898c")
!20 = !DICompositeType(tag: DW_TAG_array_type, baseType: !6, size: 128, flags: DIFlagVector, elements: !7)
!21 = !{}
!22 = !DILocalVariable(name: "pixel", arg: 1, scope: !15, file: !3, line: 15, type: !18)
!23 = !DILocation(line: 15, column: 24, scope: !15)
!24 = !DILocation(line: 15, column: 44, scope: !15)
!25 = !DILocation(line: 15, column: 55, scope: !15)
!26 = !DILocation(line: 15, column: 40, scope: !15)
!27 = !DILocation(line: 15, column: 33, scope: !15)
!28 = distinct !DISubprogram(name: "smooth", scope: !3, file: !3, line: 17, type: !29, scopeLine: 17, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, retainedNodes: !21)
!29 = !DISubroutineType(cc: DW_CC_LLVM_OpenCLKernel, types: !30)
!30 = !{null, !31, !32, !34, !40}
!31 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !18, size: 64, dwarfAddressSpace: 1)
!32 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !33, size: 64, dwarfAddressSpace: 1)
!33 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !18)
!34 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !35, size: 64, dwarfAddressSpace: 2)
!35 = !DIDerivedType(tag: DW_TAG_typedef, name: "Settings", file: !3, line: 11, baseType: !36)
!36 = distinct !DICompositeType(tag: DW_TAG_structure_type, file: !3, line: 7, size: 256, elements: !37)
!37 = !{!38, !39, !41}
!38 = !DIDerivedType(tag: DW_TAG_member, name: "gain", scope: !36, file: !3, line: 8, baseType: !18, size: 128)
!39 = !DIDerivedType(tag: DW_TAG_member, name: "radius", scope: !36, file: !3, line: 9, baseType: !40, size: 32, offset: 128)
!40 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!41 = !DIDerivedType(tag: DW_TAG_member, name: "threshold", scope: !36, file: !3, line: 10, baseType: !6, size: 32, offset: 160)
!42 = !{i32 1, i32 1, i32 2, i32 0}
!43 = !{!"none", !"none", !"none", !"none"}
!44 = !{!"float4*", !"float4*", !"Settings*", !"int"}
!45 = !{!"float __attribute__((ext_vector_type(4)))*", !"float __attribute__((ext_vector_type(4)))*", !"Settings*", !"int"}
!46 = !{!"", !"const", !"const", !""}
!47 = !DILocalVariable(name: "out", arg: 1, scope: !28, file: !3, line: 17, type: !31)
!48 = !DILocation(line: 17, column: 35, scope: !28)
!49 = !DILocalVariable(name: "in", arg: 2, scope: !28, file: !3, line: 17, type: !32)
!50 = !DILocation(line: 17, column: 61, scope: !28)
!51 = !DILocalVariable(name: "settings", arg: 3, scope: !28, file: !3, line: 17, type: !34)
!52 = !DILocation(line: 17, column: 84, scope: !28)
!53 = !DILocalVariable(name: "width", arg: 4, scope: !28, file: !3, line: 17, type: !40)
!54 = !DILocation(line: 17, column: 98, scope: !28)
!55 = !DILocalVariable(name: "x", scope: !28, file: !3, line: 18, type: !40)
!56 = !DILocation(line: 18, column: 7, scope: !28)
!57 = !DILocation(line: 18, column: 11, scope: !28)
!58 = !DILocalVariable(name: "row", scope: !28, file: !3, line: 18, type: !40)
!59 = !DILocation(line: 18, column: 29, scope: !28)
!60 = !DILocation(line: 18, column: 35, scope: !28)
!61 = !DILocation(line: 18, column: 54, scope: !28)
!62 = !DILocation(line: 18, column: 52, scope: !28)
!63 = !DILocalVariable(name: "sum", scope: !28, file: !3, line: 19, type: !18)
!64 = !DILocation(line: 19, column: 10, scope: !28)
!65 = !DILocalVariable(name: "total", scope: !28, file: !3, line: 20, type: !6)
!66 = !DILocation(line: 20, column: 9, scope: !28)
!67 = !DILocalVariable(name: "step", scope: !68, file: !3, line: 21, type: !40)
!68 = distinct !DILexicalBlock(scope: !28, file: !3, line: 21, column: 3)
!69 = !DILocation(line: 21, column: 12, scope: !68)
!70 = !DILocation(line: 21, column: 20, scope: !68)
!71 = !DILocation(line: 21, column: 30, scope: !68)
!72 = !DILocation(line: 21, column: 19, scope: !68)
!73 = !DILocation(line: 21, column: 8, scope: !68)
!74 = !DILocation(line: 21, column: 38, scope: !75)
!75 = distinct !DILexicalBlock(scope: !68, file: !3, line: 21, column: 3)
!76 = !DILocation(line: 21, column: 46, scope: !75)
!77 = !DILocation(line: 21, column: 56, scope: !75)
!78 = !DILocation(line: 21, column: 43, scope: !75)
!79 = !DILocation(line: 21, column: 3, scope: !68)
!80 = !DILocalVariable(name: "pixel", scope: !81, file: !3, line: 22, type: !18)
!81 = distinct !DILexicalBlock(scope: !75, file: !3, line: 21, column: 72)
!82 = !DILocation(line: 22, column: 12, scope: !81)
!83 = !DILocation(line: 22, column: 20, scope: !81)
!84 = !DILocation(line: 22, column: 23, scope: !81)
!85 = !DILocation(line: 22, column: 35, scope: !81)
!86 = !DILocation(line: 22, column: 39, scope: !81)
!87 = !DILocation(line: 22, column: 37, scope: !81)
!88 = !DILocation(line: 22, column: 48, scope: !81)
!89 = !DILocation(line: 22, column: 54, scope: !81)
!90 = !DILocation(line: 22, column: 29, scope: !81)
!91 = !DILocation(line: 22, column: 27, scope: !81)
!92 = !DILocalVariable(name: "contrast", scope: !81, file: !3, line: 23, type: !6)
!93 = !DILocation(line: 23, column: 11, scope: !81)
!94 = !DILocation(line: 23, column: 37, scope: !81)
!95 = !DILocation(line: 23, column: 27, scope: !81)
!96 = !DILocation(line: 23, column: 56, scope: !81)
!97 = !DILocation(line: 23, column: 59, scope: !81)
!98 = !DILocation(line: 23, column: 65, scope: !81)
!99 = !DILocation(line: 23, column: 63, scope: !81)
!100 = !DILocation(line: 23, column: 46, scope: !81)
!101 = !DILocation(line: 23, column: 44, scope: !81)
!102 = !DILocation(line: 23, column: 22, scope: !81)
!103 = !DILocation(line: 24, column: 9, scope: !104)
!104 = distinct !DILexicalBlock(scope: !81, file: !3, line: 24, column: 9)
!105 = !DILocation(line: 24, column: 20, scope: !104)
!106 = !DILocation(line: 24, column: 30, scope: !104)
!107 = !DILocation(line: 24, column: 18, scope: !104)
!108 = !DILocation(line: 24, column: 9, scope: !81)
!109 = !DILocation(line: 24, column: 41, scope: !104)
!110 = !DILocalVariable(name: "weight", scope: !81, file: !3, line: 25, type: !6)
!111 = !DILocation(line: 25, column: 11, scope: !81)
!112 = !DILocation(line: 25, column: 32, scope: !81)
!113 = !DILocation(line: 25, column: 28, scope: !81)
!114 = !DILocation(line: 25, column: 38, scope: !81)
!115 = !DILocation(line: 25, column: 20, scope: !81)
!116 = !DILocation(line: 25, column: 50, scope: !81)
!117 = !DILocation(line: 25, column: 49, scope: !81)
!118 = !DILocation(line: 25, column: 45, scope: !81)
!119 = !DILocation(line: 25, column: 43, scope: !81)
!120 = !DILocation(line: 26, column: 12, scope: !81)
!121 = !DILocation(line: 26, column: 21, scope: !81)
!122 = !DILocation(line: 26, column: 9, scope: !81)
!123 = !DILocation(line: 27, column: 14, scope: !81)
!124 = !DILocation(line: 27, column: 11, scope: !81)
!125 = !DILocation(line: 28, column: 3, scope: !81)
!126 = !DILocation(line: 21, column: 68, scope: !75)
!127 = !DILocation(line: 21, column: 3, scope: !75)
!128 = distinct !{!128, !79, !129}
!129 = !DILocation(line: 28, column: 3, scope: !68)
!130 = !DILocation(line: 29, column: 18, scope: !28)
!131 = !DILocation(line: 29, column: 28, scope: !28)
!132 = !DILocation(line: 29, column: 35, scope: !28)
!133 = !DILocation(line: 29, column: 33, scope: !28)
!134 = !DILocation(line: 29, column: 41, scope: !28)
!135 = !DILocation(line: 29, column: 39, scope: !28)
!136 = !{float 2.500000e+00}
!137 = !DILocation(line: 29, column: 3, scope: !28)
!138 = !DILocation(line: 29, column: 7, scope: !28)
!139 = !DILocation(line: 29, column: 13, scope: !28)
!140 = !DILocation(line: 29, column: 11, scope: !28)
!141 = !DILocation(line: 29, column: 16, scope: !28)
!142 = !DILocation(line: 30, column: 1, scope: !28)
!143 = distinct !DISubprogram(name: "histogram", scope: !3, file: !3, line: 32, type: !144, scopeLine: 32, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, retainedNodes: !21)
!144 = !DISubroutineType(cc: DW_CC_LLVM_OpenCLKernel, types: !145)
!145 = !{null, !146, !32, !149}
!146 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !147, size: 64, dwarfAddressSpace: 1)
!147 = !DIDerivedType(tag: DW_TAG_typedef, name: "uint", file: !19, line: 129, baseType: !148)
!148 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!149 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !147, size: 64, dwarfAddressSpace: 3)
!150 = !{i32 1, i32 1, i32 3}
!151 = !{!"none", !"none", !"none"}
!152 = !{!"uint*", !"float4*", !"uint*"}
!153 = !{!"uint*", !"float __attribute__((ext_vector_type(4)))*", !"uint*"}
!154 = !{!"", !"const", !""}
!155 = !DILocalVariable(name: "bins", arg: 1, scope: !143, file: !3, line: 32, type: !146)
!156 = !DILocation(line: 32, column: 36, scope: !143)
!157 = !DILocalVariable(name: "in", arg: 2, scope: !143, file: !3, line: 32, type: !32)
!158 = !DILocation(line: 32, column: 63, scope: !143)
!159 = !DILocalVariable(name: "counts", arg: 3, scope: !143, file: !3, line: 32, type: !149)
!160 = !DILocation(line: 32, column: 79, scope: !143)
!161 = !DILocalVariable(name: "own", scope: !143, file: !3, line: 33, type: !147)
!162 = !DILocation(line: 33, column: 8, scope: !143)
!163 = !DILocation(line: 33, column: 14, scope: !143)
!164 = !DILocation(line: 34, column: 3, scope: !143)
!165 = !DILocation(line: 34, column: 10, scope: !143)
!166 = !DILocation(line: 34, column: 15, scope: !143)
!167 = !DILocation(line: 35, column: 3, scope: !143)
!168 = !DILocation(line: 36, column: 15, scope: !143)
!169 = !DILocation(line: 36, column: 59, scope: !143)
!170 = !DILocation(line: 36, column: 62, scope: !143)
!171 = !DILocation(line: 36, column: 49, scope: !143)
!172 = !DILocation(line: 36, column: 47, scope: !143)
!173 = !DILocation(line: 36, column: 22, scope: !143)
!174 = !DILocation(line: 36, column: 3, scope: !143)
!175 = !DILocation(line: 37, column: 3, scope: !143)
!176 = !DILocation(line: 38, column: 7, scope: !177)
!177 = distinct !DILexicalBlock(scope: !143, file: !3, line: 38, column: 7)
!178 = !DILocation(line: 38, column: 14, scope: !177)
!179 = !DILocation(line: 38, column: 19, scope: !177)
!180 = !DILocation(line: 38, column: 7, scope: !143)
!181 = !DILocation(line: 38, column: 37, scope: !177)
!182 = !DILocation(line: 38, column: 42, scope: !177)
!183 = !DILocation(line: 38, column: 48, scope: !177)
!184 = !DILocation(line: 38, column: 55, scope: !177)
!185 = !DILocation(line: 38, column: 25, scope: !177)
!186 = !DILocation(line: 39, column: 1, scope: !143)
