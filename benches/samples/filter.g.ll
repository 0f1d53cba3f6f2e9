; ModuleID = 'filter.cl'
source_filename = "filter.cl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

%struct.Settings = type { <4 x float>, i32, float, [8 x i8] }

@falloff = dso_local addrspace(2) constant [4 x float] [float 1.000000e+00, float 0x3FE3333340000000, float 2.500000e-01, float 0x3FA99999A0000000], align 4, !dbg !0

; Function Attrs: convergent noinline norecurse nounwind optnone
define dso_local spir_func float @luminance(<4 x float> noundef %0) #0 !dbg !19 {
  %2 = alloca <4 x float>, align 16
  %3 = alloca <3 x float>, align 16
  store <4 x float> %0, ptr %2, align 16
    #dbg_declare(ptr %2, !25, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !26)
  %4 = load <4 x float>, ptr %2, align 16, !dbg !27
  %5 = shufflevector <4 x float> %4, <4 x float> poison, <3 x i32> <i32 0, i32 1, i32 2>, !dbg !27
  store <4 x float> <float 0x3FCB367A00000000, float 0x3FE6E2EB20000000, float 0x3FB27BB300000000, float undef>, ptr %3, align 16, !dbg !28
  %6 = load <4 x float>, ptr %3, align 16, !dbg !28
  %7 = shufflevector <4 x float> %6, <4 x float> poison, <3 x i32> <i32 0, i32 1, i32 2>, !dbg !28
  %8 = call spir_func float @_Z3dotDv3_fS_(<3 x float> noundef %5, <3 x float> noundef %7) #5, !dbg !29
  ret float %8, !dbg !30
}

; Function Attrs: convergent nounwind willreturn memory(none)
declare dso_local spir_func float @_Z3dotDv3_fS_(<3 x float> noundef, <3 x float> noundef) #1

; Function Attrs: convergent noinline norecurse nounwind optnone
define dso_local spir_kernel void @smooth(ptr addrspace(1) noundef align 16 %0, ptr addrspace(1) noundef align 16 %1, ptr addrspace(2) noundef align 16 %2, i32 noundef %3) #2 !dbg !31 !kernel_arg_addr_space !45 !kernel_arg_access_qual !46 !kernel_arg_type !47 !kernel_arg_base_type !48 !kernel_arg_type_qual !49 {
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
    #dbg_declare(ptr %5, !50, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !51)
  store ptr addrspace(1) %1, ptr %6, align 8
    #dbg_declare(ptr %6, !52, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !53)
  store ptr addrspace(2) %2, ptr %7, align 8
    #dbg_declare(ptr %7, !54, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !55)
  store i32 %3, ptr %8, align 4
    #dbg_declare(ptr %8, !56, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !57)
    #dbg_declare(ptr %9, !58, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !59)
  %17 = call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #5, !dbg !60
  %18 = trunc i64 %17 to i32, !dbg !60
  store i32 %18, ptr %9, align 4, !dbg !59
    #dbg_declare(ptr %10, !61, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !62)
  %19 = call spir_func i64 @_Z13get_global_idj(i32 noundef 1) #5, !dbg !63
  %20 = load i32, ptr %8, align 4, !dbg !64
  %21 = sext i32 %20 to i64, !dbg !64
  %22 = mul i64 %19, %21, !dbg !65
  %23 = trunc i64 %22 to i32, !dbg !63
  store i32 %23, ptr %10, align 4, !dbg !62
    #dbg_declare(ptr %11, !66, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !67)
  store <4 x float> zeroinitializer, ptr %11, align 16, !dbg !67
    #dbg_declare(ptr %12, !68, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !69)
  store float 0.000000e+00, ptr %12, align 4, !dbg !69
    #dbg_declare(ptr %13, !70, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !72)
  %24 = load ptr addrspace(2), ptr %7, align 8, !dbg !73
  %25 = getelementptr inbounds %struct.Settings, ptr addrspace(2) %24, i32 0, i32 1, !dbg !74
  %26 = load i32, ptr addrspace(2) %25, align 16, !dbg !74
  %27 = sub nsw i32 0, %26, !dbg !75
  store i32 %27, ptr %13, align 4, !dbg !72
  br label %28, !dbg !76

28:                                               ; preds = %85, %4
  %29 = load i32, ptr %13, align 4, !dbg !77
  %30 = load ptr addrspace(2), ptr %7, align 8, !dbg !79
  %31 = getelementptr inbounds %struct.Settings, ptr addrspace(2) %30, i32 0, i32 1, !dbg !80
  %32 = load i32, ptr addrspace(2) %31, align 16, !dbg !80
  %33 = icmp sle i32 %29, %32, !dbg !81
  br i1 %33, label %34, label %88, !dbg !82

34:                                               ; preds = %28
    #dbg_declare(ptr %14, !83, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !85)
  %35 = load ptr addrspace(1), ptr %6, align 8, !dbg !86
  %36 = load i32, ptr %10, align 4, !dbg !87
  %37 = load i32, ptr %9, align 4, !dbg !88
  %38 = load i32, ptr %13, align 4, !dbg !89
  %39 = add nsw i32 %37, %38, !dbg !90
  %40 = load i32, ptr %8, align 4, !dbg !91
  %41 = sub nsw i32 %40, 1, !dbg !92
  %42 = call spir_func i32 @_Z5clampiii(i32 noundef %39, i32 noundef 0, i32 noundef %41) #5, !dbg !93
  %43 = add nsw i32 %36, %42, !dbg !94
  %44 = sext i32 %43 to i64, !dbg !86
  %45 = getelementptr inbounds <4 x float>, ptr addrspace(1) %35, i64 %44, !dbg !86
  %46 = load <4 x float>, ptr addrspace(1) %45, align 16, !dbg !86
  store <4 x float> %46, ptr %14, align 16, !dbg !85
    #dbg_declare(ptr %15, !95, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !96)
  %47 = load <4 x float>, ptr %14, align 16, !dbg !97
  %48 = call spir_func float @luminance(<4 x float> noundef %47) #6, !dbg !98
  %49 = load ptr addrspace(1), ptr %6, align 8, !dbg !99
  %50 = load i32, ptr %10, align 4, !dbg !100
  %51 = load i32, ptr %9, align 4, !dbg !101
  %52 = add nsw i32 %50, %51, !dbg !102
  %53 = sext i32 %52 to i64, !dbg !99
  %54 = getelementptr inbounds <4 x float>, ptr addrspace(1) %49, i64 %53, !dbg !99
  %55 = load <4 x float>, ptr addrspace(1) %54, align 16, !dbg !99
  %56 = call spir_func float @luminance(<4 x float> noundef %55) #6, !dbg !103
  %57 = fsub float %48, %56, !dbg !104
  %58 = call spir_func float @_Z4fabsf(float noundef %57) #5, !dbg !105
  store float %58, ptr %15, align 4, !dbg !96
  %59 = load float, ptr %15, align 4, !dbg !106
  %60 = load ptr addrspace(2), ptr %7, align 8, !dbg !108
  %61 = getelementptr inbounds %struct.Settings, ptr addrspace(2) %60, i32 0, i32 2, !dbg !109
  %62 = load float, ptr addrspace(2) %61, align 4, !dbg !109
  %63 = fcmp ogt float %59, %62, !dbg !110
  br i1 %63, label %64, label %65, !dbg !111

64:                                               ; preds = %34
  br label %85, !dbg !112

65:                                               ; preds = %34
    #dbg_declare(ptr %16, !113, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !114)
  %66 = load i32, ptr %13, align 4, !dbg !115
  %67 = call spir_func i32 @_Z3absi(i32 noundef %66) #5, !dbg !116
  %68 = and i32 %67, 3, !dbg !117
  %69 = zext i32 %68 to i64, !dbg !118
  %70 = getelementptr inbounds [4 x float], ptr addrspace(2) @falloff, i64 0, i64 %69, !dbg !118
  %71 = load float, ptr addrspace(2) %70, align 4, !dbg !118
  %72 = load float, ptr %15, align 4, !dbg !119
  %73 = fneg float %72, !dbg !120
  %74 = call spir_func float @_Z3expf(float noundef %73) #5, !dbg !121
  %75 = fmul float %71, %74, !dbg !122
  store float %75, ptr %16, align 4, !dbg !114
  %76 = load float, ptr %16, align 4, !dbg !123
  %77 = insertelement <4 x float> poison, float %76, i64 0, !dbg !123
  %78 = shufflevector <4 x float> %77, <4 x float> poison, <4 x i32> zeroinitializer, !dbg !123
  %79 = load <4 x float>, ptr %14, align 16, !dbg !124
  %80 = load <4 x float>, ptr %11, align 16, !dbg !125
  %81 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %78, <4 x float> %79, <4 x float> %80), !dbg !125
  store <4 x float> %81, ptr %11, align 16, !dbg !125
  %82 = load float, ptr %16, align 4, !dbg !126
  %83 = load float, ptr %12, align 4, !dbg !127
  %84 = fadd float %83, %82, !dbg !127
  store float %84, ptr %12, align 4, !dbg !127
  br label %85, !dbg !128

85:                                               ; preds = %65, %64
  %86 = load i32, ptr %13, align 4, !dbg !129
  %87 = add nsw i32 %86, 1, !dbg !129
  store i32 %87, ptr %13, align 4, !dbg !129
  br label %28, !dbg !130, !llvm.loop !131

88:                                               ; preds = %28
  %89 = load ptr addrspace(2), ptr %7, align 8, !dbg !133
  %90 = getelementptr inbounds %struct.Settings, ptr addrspace(2) %89, i32 0, i32 0, !dbg !134
  %91 = load <4 x float>, ptr addrspace(2) %90, align 16, !dbg !134
  %92 = load <4 x float>, ptr %11, align 16, !dbg !135
  %93 = fmul <4 x float> %91, %92, !dbg !136
  %94 = load float, ptr %12, align 4, !dbg !137
  %95 = insertelement <4 x float> poison, float %94, i64 0, !dbg !137
  %96 = shufflevector <4 x float> %95, <4 x float> poison, <4 x i32> zeroinitializer, !dbg !137
  %97 = fdiv <4 x float> %93, %96, !dbg !138, !fpmath !139
  %98 = load ptr addrspace(1), ptr %5, align 8, !dbg !140
  %99 = load i32, ptr %10, align 4, !dbg !141
  %100 = load i32, ptr %9, align 4, !dbg !142
  %101 = add nsw i32 %99, %100, !dbg !143
  %102 = sext i32 %101 to i64, !dbg !140
  %103 = getelementptr inbounds <4 x float>, ptr addrspace(1) %98, i64 %102, !dbg !140
  store <4 x float> %97, ptr addrspace(1) %103, align 16, !dbg !144
  ret void, !dbg !145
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
define dso_local spir_kernel void @histogram(ptr addrspace(1) noundef align 4 %0, ptr addrspace(1) noundef align 16 %1, ptr addrspace(3) noundef align 4 %2) #2 !dbg !146 !kernel_arg_addr_space !151 !kernel_arg_access_qual !152 !kernel_arg_type !153 !kernel_arg_base_type !154 !kernel_arg_type_qual !155 {
  %4 = alloca ptr addrspace(1), align 8
  %5 = alloca ptr addrspace(1), align 8
  %6 = alloca ptr addrspace(3), align 8
  %7 = alloca i32, align 4
  store ptr addrspace(1) %0, ptr %4, align 8
    #dbg_declare(ptr %4, !156, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !157)
  store ptr addrspace(1) %1, ptr %5, align 8
    #dbg_declare(ptr %5, !158, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !159)
  store ptr addrspace(3) %2, ptr %6, align 8
    #dbg_declare(ptr %6, !160, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !161)
    #dbg_declare(ptr %7, !162, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !163)
  %8 = call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #5, !dbg !164
  %9 = trunc i64 %8 to i32, !dbg !164
  store i32 %9, ptr %7, align 4, !dbg !163
  %10 = load ptr addrspace(3), ptr %6, align 8, !dbg !165
  %11 = load i32, ptr %7, align 4, !dbg !166
  %12 = zext i32 %11 to i64, !dbg !165
  %13 = getelementptr inbounds i32, ptr addrspace(3) %10, i64 %12, !dbg !165
  store i32 0, ptr addrspace(3) %13, align 4, !dbg !167
  call spir_func void @_Z7barrierj(i32 noundef 1) #6, !dbg !168
  %14 = load ptr addrspace(3), ptr %6, align 8, !dbg !169
  %15 = load ptr addrspace(1), ptr %5, align 8, !dbg !170
  %16 = call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #5, !dbg !171
  %17 = getelementptr inbounds <4 x float>, ptr addrspace(1) %15, i64 %16, !dbg !170
  %18 = load <4 x float>, ptr addrspace(1) %17, align 16, !dbg !170
  %19 = call spir_func float @luminance(<4 x float> noundef %18) #6, !dbg !172
  %20 = fmul float 2.550000e+02, %19, !dbg !173
  %21 = call spir_func zeroext i8 @_Z17convert_uchar_satf(float noundef %20) #5, !dbg !174
  %22 = zext i8 %21 to i64, !dbg !169
  %23 = getelementptr inbounds i32, ptr addrspace(3) %14, i64 %22, !dbg !169
  %24 = call spir_func i32 @_Z10atomic_incPU3AS3Vj(ptr addrspace(3) noundef %23) #6, !dbg !175
  call spir_func void @_Z7barrierj(i32 noundef 1) #6, !dbg !176
  %25 = load ptr addrspace(3), ptr %6, align 8, !dbg !177
  %26 = load i32, ptr %7, align 4, !dbg !179
  %27 = zext i32 %26 to i64, !dbg !177
  %28 = getelementptr inbounds i32, ptr addrspace(3) %25, i64 %27, !dbg !177
  %29 = load i32, ptr addrspace(3) %28, align 4, !dbg !177
  %30 = icmp ne i32 %29, 0, !dbg !180
  br i1 %30, label %31, label %42, !dbg !181

31:                                               ; preds = %3
  %32 = load ptr addrspace(1), ptr %4, align 8, !dbg !182
  %33 = load i32, ptr %7, align 4, !dbg !183
  %34 = zext i32 %33 to i64, !dbg !182
  %35 = getelementptr inbounds i32, ptr addrspace(1) %32, i64 %34, !dbg !182
  %36 = load ptr addrspace(3), ptr %6, align 8, !dbg !184
  %37 = load i32, ptr %7, align 4, !dbg !185
  %38 = zext i32 %37 to i64, !dbg !184
  %39 = getelementptr inbounds i32, ptr addrspace(3) %36, i64 %38, !dbg !184
  %40 = load i32, ptr addrspace(3) %39, align 4, !dbg !184
  %41 = call spir_func i32 @_Z10atomic_addPU3AS1Vjj(ptr addrspace(1) noundef %35, i32 noundef %40) #6, !dbg !186
  br label %42, !dbg !186

42:                                               ; preds = %31, %3
  ret void, !dbg !187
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
define dso_local spir_kernel void @quantise(ptr addrspace(1) noundef align 4 %0, ptr addrspace(1) noundef align 16 %1, i32 noundef %2) #2 !dbg !188 !kernel_arg_addr_space !196 !kernel_arg_access_qual !152 !kernel_arg_type !197 !kernel_arg_base_type !198 !kernel_arg_type_qual !155 {
  %4 = alloca ptr addrspace(1), align 8
  %5 = alloca ptr addrspace(1), align 8
  %6 = alloca i32, align 4
  %7 = alloca i64, align 8
  %8 = alloca i32, align 4
  %9 = alloca <4 x float>, align 16
  %10 = alloca float, align 4
  store ptr addrspace(1) %0, ptr %4, align 8
    #dbg_declare(ptr %4, !199, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !200)
  store ptr addrspace(1) %1, ptr %5, align 8
    #dbg_declare(ptr %5, !201, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !202)
  store i32 %2, ptr %6, align 4
    #dbg_declare(ptr %6, !203, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !204)
    #dbg_declare(ptr %7, !205, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !208)
  %11 = call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #5, !dbg !209
  store i64 %11, ptr %7, align 8, !dbg !208
    #dbg_declare(ptr %8, !210, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !211)
  %12 = load i32, ptr %6, align 4, !dbg !212
  %13 = load i64, ptr %7, align 8, !dbg !213
  %14 = trunc i64 %13 to i32, !dbg !214
  %15 = xor i32 %12, %14, !dbg !215
  %16 = mul i32 %15, -1640531535, !dbg !216
  store i32 %16, ptr %8, align 4, !dbg !211
  %17 = load i32, ptr %8, align 4, !dbg !217
  %18 = lshr i32 %17, 15, !dbg !218
  %19 = load i32, ptr %8, align 4, !dbg !219
  %20 = xor i32 %19, %18, !dbg !219
  store i32 %20, ptr %8, align 4, !dbg !219
    #dbg_declare(ptr %9, !220, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !221)
  %21 = load ptr addrspace(1), ptr %5, align 8, !dbg !222
  %22 = load i64, ptr %7, align 8, !dbg !223
  %23 = getelementptr inbounds <4 x float>, ptr addrspace(1) %21, i64 %22, !dbg !222
  %24 = load <4 x float>, ptr addrspace(1) %23, align 16, !dbg !222
  store <4 x float> %24, ptr %9, align 16, !dbg !221
    #dbg_declare(ptr %10, !224, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !225)
  %25 = load <4 x float>, ptr %9, align 16, !dbg !226
  %26 = extractelement <4 x float> %25, i64 3, !dbg !226
  %27 = fcmp ogt float %26, 0.000000e+00, !dbg !227
  br i1 %27, label %28, label %33, !dbg !226

28:                                               ; preds = %3
  %29 = load i32, ptr %8, align 4, !dbg !228
  %30 = and i32 %29, 255, !dbg !229
  %31 = uitofp i32 %30 to float, !dbg !230
  %32 = fdiv float %31, 2.560000e+02, !dbg !231, !fpmath !139
  br label %34, !dbg !226

33:                                               ; preds = %3
  br label %34, !dbg !226

34:                                               ; preds = %33, %28
  %35 = phi float [ %32, %28 ], [ 5.000000e-01, %33 ], !dbg !226
  store float %35, ptr %10, align 4, !dbg !225
  %36 = load <4 x float>, ptr %9, align 16, !dbg !232
  %37 = call spir_func <4 x float> @_Z4sqrtDv4_f(<4 x float> noundef %36) #5, !dbg !233, !fpmath !234
  %38 = load float, ptr %10, align 4, !dbg !235
  %39 = insertelement <4 x float> poison, float %38, i64 0, !dbg !235
  %40 = shufflevector <4 x float> %39, <4 x float> poison, <4 x i32> zeroinitializer, !dbg !235
  %41 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> <float 2.550000e+02, float 2.550000e+02, float 2.550000e+02, float 2.550000e+02>, <4 x float> %37, <4 x float> %40), !dbg !236
  %42 = call spir_func <4 x i8> @_Z18convert_uchar4_satDv4_f(<4 x float> noundef %41) #5, !dbg !237
  %43 = load ptr addrspace(1), ptr %4, align 8, !dbg !238
  %44 = load i64, ptr %7, align 8, !dbg !239
  %45 = getelementptr inbounds <4 x i8>, ptr addrspace(1) %43, i64 %44, !dbg !238
  store <4 x i8> %42, ptr addrspace(1) %45, align 4, !dbg !240
  ret void, !dbg !241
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

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!13, !14, !15, !16}
!opencl.ocl.version = !{!17}
!opencl.spir.version = !{!17}
!llvm.ident = !{!18}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression(DW_OP_constu, 2, DW_OP_swap, DW_OP_xderef))
!1 = distinct !DIGlobalVariable(name: "falloff", scope: !2, file: !3, line: 13, type: !9, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !3, producer: "Debian clang version 19.1.7 (3~deb12u1)", isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, retainedTypes: !4, globals: !8, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "filter.cl", directory: ".", checksumkind: CSK_MD5, checksum: "a141065113fd1c67a73c397d2dfdf8fc")
!4 = !{!5}
!5 = !DIDerivedType(tag: DW_TAG_typedef, name: "uint", file: !6, line: 129, baseType: !7)
!6 = !DIFile(filename: "/usr/lib/llvm-19/lib/clang/19/include/opencl-c-base.h", directory: "", checksumkind: CSK_MD5, checksum: "e6ba2e9ca1eaf45c753d86ea430e898c")
!7 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!8 = !{!0}
!9 = !DICompositeType(tag: DW_TAG_array_type, baseType: !10, size: 128, elements: !11)
!10 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!11 = !{!12}
!12 = !DISubrange(count: 4)
!13 = !{i32 7, !"Dwarf Version", i32 5}
!14 = !{i32 2, !"Debug Info Version", i32 3}
!15 = !{i32 1, !"wchar_size", i32 4}
!16 = !{i32 7, !"frame-pointer", i32 2}
!17 = !{i32 1, i32 2}
!18 = !{!"Debian clang version 19.1.7 (3~deb12u1)"}
!19 = distinct !DISubprogram(name: "luminance", scope: !3, file: !3, line: 15, type: !20, scopeLine: 15, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, retainedNodes: !24)
!20 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !21)
!21 = !{!10, !22}
!22 = !DIDerivedType(tag: DW_TAG_typedef, name: "float4", file: !6, line: 209, baseType: !23)
!23 = !DICompositeType(tag: DW_TAG_array_type, baseType: !10, size: 128, flags: DIFlagVector, elements: !11)
!24 = !{}
!25 = !DILocalVariable(name: "pixel", arg: 1, scope: !19, file: !3, line: 15, type: !22)
!26 = !DILocation(line: 15, column: 24, scope: !19)
!27 = !DILocation(line: 15, column: 44, scope: !19)
!28 = !DILocation(line: 15, column: 55, scope: !19)
!29 = !DILocation(line: 15, column: 40, scope: !19)
!30 = !DILocation(line: 15, column: 33, scope: !19)
!31 = distinct !DISubprogram(name: "smooth", scope: !3, file: !3, line: 17, type: !32, scopeLine: 17, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, retainedNodes: !24)
!32 = !DISubroutineType(cc: DW_CC_LLVM_OpenCLKernel, types: !33)
!33 = !{null, !34, !35, !37, !43}
!34 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !22, size: 64, dwarfAddressSpace: 1)
!35 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !36, size: 64, dwarfAddressSpace: 1)
!36 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !22)
!37 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !38, size: 64, dwarfAddressSpace: 2)
!38 = !DIDerivedType(tag: DW_TAG_typedef, name: "Settings", file: !3, line: 11, baseType: !39)
!39 = distinct !DICompositeType(tag: DW_TAG_structure_type, file: !3, line: 7, size: 256, elements: !40)
!40 = !{!41, !42, !44}
!41 = !DIDerivedType(tag: DW_TAG_member, name: "gain", scope: !39, file: !3, line: 8, baseType: !22, size: 128)
!42 = !DIDerivedType(tag: DW_TAG_member, name: "radius", scope: !39, file: !3, line: 9, baseType: !43, size: 32, offset: 128)
!43 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!44 = !DIDerivedType(tag: DW_TAG_member, name: "threshold", scope: !39, file: !3, line: 10, baseType: !10, size: 32, offset: 160)
!45 = !{i32 1, i32 1, i32 2, i32 0}
!46 = !{!"none", !"none", !"none", !"none"}
!47 = !{!"float4*", !"float4*", !"Settings*", !"int"}
!48 = !{!"float __attribute__((ext_vector_type(4)))*", !"float __attribute__((ext_vector_type(4)))*", !"Settings*", !"int"}
!49 = !{!"", !"const", !"const", !""}
!50 = !DILocalVariable(name: "out", arg: 1, scope: !31, file: !3, line: 17, type: !34)
!51 = !DILocation(line: 17, column: 35, scope: !31)
!52 = !DILocalVariable(name: "in", arg: 2, scope: !31, file: !3, line: 17, type: !35)
!53 = !DILocation(line: 17, column: 61, scope: !31)
!54 = !DILocalVariable(name: "settings", arg: 3, scope: !31, file: !3, line: 17, type: !37)
!55 = !DILocation(line: 17, column: 84, scope: !31)
!56 = !DILocalVariable(name: "width", arg: 4, scope: !31, file: !3, line: 17, type: !43)
!57 = !DILocation(line: 17, column: 98, scope: !31)
!58 = !DILocalVariable(name: "x", scope: !31, file: !3, line: 18, type: !43)
!59 = !DILocation(line: 18, column: 7, scope: !31)
!60 = !DILocation(line: 18, column: 11, scope: !31)
!61 = !DILocalVariable(name: "row", scope: !31, file: !3, line: 18, type: !43)
!62 = !DILocation(line: 18, column: 29, scope: !31)
!63 = !DILocation(line: 18, column: 35, scope: !31)
!64 = !DILocation(line: 18, column: 54, scope: !31)
!65 = !DILocation(line: 18, column: 52, scope: !31)
!66 = !DILocalVariable(name: "sum", scope: !31, file: !3, line: 19, type: !22)
!67 = !DILocation(line: 19, column: 10, scope: !31)
!68 = !DILocalVariable(name: "total", scope: !31, file: !3, line: 20, type: !10)
!69 = !DILocation(line: 20, column: 9, scope: !31)
!70 = !DILocalVariable(name: "step", scope: !71, file: !3, line: 21, type: !43)
!71 = distinct !DILexicalBlock(scope: !31, file: !3, line: 21, column: 3)
!72 = !DILocation(line: 21, column: 12, scope: !71)
!73 = !DILocation(line: 21, column: 20, scope: !71)
!74 = !DILocation(line: 21, column: 30, scope: !71)
!75 = !DILocation(line: 21, column: 19, scope: !71)
!76 = !DILocation(line: 21, column: 8, scope: !71)
!77 = !DILocation(line: 21, column: 38, scope: !78)
!78 = distinct !DILexicalBlock(scope: !71, file: !3, line: 21, column: 3)
!79 = !DILocation(line: 21, column: 46, scope: !78)
!80 = !DILocation(line: 21, column: 56, scope: !78)
!81 = !DILocation(line: 21, column: 43, scope: !78)
!82 = !DILocation(line: 21, column: 3, scope: !71)
!83 = !DILocalVariable(name: "pixel", scope: !84, file: !3, line: 22, type: !22)
!84 = distinct !DILexicalBlock(scope: !78, file: !3, line: 21, column: 72)
!85 = !DILocation(line: 22, column: 12, scope: !84)
!86 = !DILocation(line: 22, column: 20, scope: !84)
!87 = !DILocation(line: 22, column: 23, scope: !84)
!88 = !DILocation(line: 22, column: 35, scope: !84)
!89 = !DILocation(line: 22, column: 39, scope: !84)
!90 = !DILocation(line: 22, column: 37, scope: !84)
!91 = !DILocation(line: 22, column: 48, scope: !84)
!92 = !DILocation(line: 22, column: 54, scope: !84)
!93 = !DILocation(line: 22, column: 29, scope: !84)
!94 = !DILocation(line: 22, column: 27, scope: !84)
!95 = !DILocalVariable(name: "contrast", scope: !84, file: !3, line: 23, type: !10)
!96 = !DILocation(line: 23, column: 11, scope: !84)
!97 = !DILocation(line: 23, column: 37, scope: !84)
!98 = !DILocation(line: 23, column: 27, scope: !84)
!99 = !DILocation(line: 23, column: 56, scope: !84)
!100 = !DILocation(line: 23, column: 59, scope: !84)
!101 = !DILocation(line: 23, column: 65, scope: !84)
!102 = !DILocation(line: 23, column: 63, scope: !84)
!103 = !DILocation(line: 23, column: 46, scope: !84)
!104 = !DILocation(line: 23, column: 44, scope: !84)
!105 = !DILocation(line: 23, column: 22, scope: !84)
!106 = !DILocation(line: 24, column: 9, scope: !107)
!107 = distinct !DILexicalBlock(scope: !84, file: !3, line: 24, column: 9)
!108 = !DILocation(line: 24, column: 20, scope: !107)
!109 = !DILocation(line: 24, column: 30, scope: !107)
!110 = !DILocation(line: 24, column: 18, scope: !107)
!111 = !DILocation(line: 24, column: 9, scope: !84)
!112 = !DILocation(line: 24, column: 41, scope: !107)
!113 = !DILocalVariable(name: "weight", scope: !84, file: !3, line: 25, type: !10)
!114 = !DILocation(line: 25, column: 11, scope: !84)
!115 = !DILocation(line: 25, column: 32, scope: !84)
!116 = !DILocation(line: 25, column: 28, scope: !84)
!117 = !DILocation(line: 25, column: 38, scope: !84)
!118 = !DILocation(line: 25, column: 20, scope: !84)
!119 = !DILocation(line: 25, column: 50, scope: !84)
!120 = !DILocation(line: 25, column: 49, scope: !84)
!121 = !DILocation(line: 25, column: 45, scope: !84)
!122 = !DILocation(line: 25, column: 43, scope: !84)
!123 = !DILocation(line: 26, column: 12, scope: !84)
!124 = !DILocation(line: 26, column: 21, scope: !84)
!125 = !DILocation(line: 26, column: 9, scope: !84)
!126 = !DILocation(line: 27, column: 14, scope: !84)
!127 = !DILocation(line: 27, column: 11, scope: !84)
!128 = !DILocation(line: 28, column: 3, scope: !84)
!129 = !DILocation(line: 21, column: 68, scope: !78)
!130 = !DILocation(line: 21, column: 3, scope: !78)
!131 = distinct !{!131, !82, !132}
!132 = !DILocation(line: 28, column: 3, scope: !71)
!133 = !DILocation(line: 29, column: 18, scope: !31)
!134 = !DILocation(line: 29, column: 28, scope: !31)
!135 = !DILocation(line: 29, column: 35, scope: !31)
!136 = !DILocation(line: 29, column: 33, scope: !31)
!137 = !DILocation(line: 29, column: 41, scope: !31)
!138 = !DILocation(line: 29, column: 39, scope: !31)
!139 = !{float 2.500000e+00}
!140 = !DILocation(line: 29, column: 3, scope: !31)
!141 = !DILocation(line: 29, column: 7, scope: !31)
!142 = !DILocation(line: 29, column: 13, scope: !31)
!143 = !DILocation(line: 29, column: 11, scope: !31)
!144 = !DILocation(line: 29, column: 16, scope: !31)
!145 = !DILocation(line: 30, column: 1, scope: !31)
!146 = distinct !DISubprogram(name: "histogram", scope: !3, file: !3, line: 32, type: !147, scopeLine: 32, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, retainedNodes: !24)
!147 = !DISubroutineType(cc: DW_CC_LLVM_OpenCLKernel, types: !148)
!148 = !{null, !149, !35, !150}
!149 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !5, size: 64, dwarfAddressSpace: 1)
!150 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !5, size: 64, dwarfAddressSpace: 3)
!151 = !{i32 1, i32 1, i32 3}
!152 = !{!"none", !"none", !"none"}
!153 = !{!"uint*", !"float4*", !"uint*"}
!154 = !{!"uint*", !"float __attribute__((ext_vector_type(4)))*", !"uint*"}
!155 = !{!"", !"const", !""}
!156 = !DILocalVariable(name: "bins", arg: 1, scope: !146, file: !3, line: 32, type: !149)
!157 = !DILocation(line: 32, column: 36, scope: !146)
!158 = !DILocalVariable(name: "in", arg: 2, scope: !146, file: !3, line: 32, type: !35)
!159 = !DILocation(line: 32, column: 63, scope: !146)
!160 = !DILocalVariable(name: "counts", arg: 3, scope: !146, file: !3, line: 32, type: !150)
!161 = !DILocation(line: 32, column: 79, scope: !146)
!162 = !DILocalVariable(name: "own", scope: !146, file: !3, line: 33, type: !5)
!163 = !DILocation(line: 33, column: 8, scope: !146)
!164 = !DILocation(line: 33, column: 14, scope: !146)
!165 = !DILocation(line: 34, column: 3, scope: !146)
!166 = !DILocation(line: 34, column: 10, scope: !146)
!167 = !DILocation(line: 34, column: 15, scope: !146)
!168 = !DILocation(line: 35, column: 3, scope: !146)
!169 = !DILocation(line: 36, column: 15, scope: !146)
!170 = !DILocation(line: 36, column: 59, scope: !146)
!171 = !DILocation(line: 36, column: 62, scope: !146)
!172 = !DILocation(line: 36, column: 49, scope: !146)
!173 = !DILocation(line: 36, column: 47, scope: !146)
!174 = !DILocation(line: 36, column: 22, scope: !146)
!175 = !DILocation(line: 36, column: 3, scope: !146)
!176 = !DILocation(line: 37, column: 3, scope: !146)
!177 = !DILocation(line: 38, column: 7, scope: !178)
!178 = distinct !DILexicalBlock(scope: !146, file: !3, line: 38, column: 7)
!179 = !DILocation(line: 38, column: 14, scope: !178)
!180 = !DILocation(line: 38, column: 19, scope: !178)
!181 = !DILocation(line: 38, column: 7, scope: !146)
!182 = !DILocation(line: 38, column: 37, scope: !178)
!183 = !DILocation(line: 38, column: 42, scope: !178)
!184 = !DILocation(line: 38, column: 48, scope: !178)
!185 = !DILocation(line: 38, column: 55, scope: !178)
!186 = !DILocation(line: 38, column: 25, scope: !178)
!187 = !DILocation(line: 39, column: 1, scope: !146)
!188 = distinct !DISubprogram(name: "quantise", scope: !3, file: !3, line: 41, type: !189, scopeLine: 41, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, retainedNodes: !24)
!189 = !DISubroutineType(cc: DW_CC_LLVM_OpenCLKernel, types: !190)
!190 = !{null, !191, !35, !5}
!191 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !192, size: 64, dwarfAddressSpace: 1)
!192 = !DIDerivedType(tag: DW_TAG_typedef, name: "uchar4", file: !6, line: 174, baseType: !193)
!193 = !DICompositeType(tag: DW_TAG_array_type, baseType: !194, size: 32, flags: DIFlagVector, elements: !11)
!194 = !DIDerivedType(tag: DW_TAG_typedef, name: "uchar", file: !6, line: 119, baseType: !195)
!195 = !DIBasicType(name: "unsigned char", size: 8, encoding: DW_ATE_unsigned_char)
!196 = !{i32 1, i32 1, i32 0}
!197 = !{!"uchar4*", !"float4*", !"uint"}
!198 = !{!"uchar __attribute__((ext_vector_type(4)))*", !"float __attribute__((ext_vector_type(4)))*", !"uint"}
!199 = !DILocalVariable(name: "out", arg: 1, scope: !188, file: !3, line: 41, type: !191)
!200 = !DILocation(line: 41, column: 37, scope: !188)
!201 = !DILocalVariable(name: "in", arg: 2, scope: !188, file: !3, line: 41, type: !35)
!202 = !DILocation(line: 41, column: 63, scope: !188)
!203 = !DILocalVariable(name: "seed", arg: 3, scope: !188, file: !3, line: 41, type: !5)
!204 = !DILocation(line: 41, column: 72, scope: !188)
!205 = !DILocalVariable(name: "at", scope: !188, file: !3, line: 42, type: !206)
!206 = !DIDerivedType(tag: DW_TAG_typedef, name: "size_t", file: !6, line: 142, baseType: !207)
!207 = !DIBasicType(name: "unsigned long", size: 64, encoding: DW_ATE_unsigned)
!208 = !DILocation(line: 42, column: 10, scope: !188)
!209 = !DILocation(line: 42, column: 15, scope: !188)
!210 = !DILocalVariable(name: "noise", scope: !188, file: !3, line: 43, type: !5)
!211 = !DILocation(line: 43, column: 8, scope: !188)
!212 = !DILocation(line: 43, column: 17, scope: !188)
!213 = !DILocation(line: 43, column: 30, scope: !188)
!214 = !DILocation(line: 43, column: 24, scope: !188)
!215 = !DILocation(line: 43, column: 22, scope: !188)
!216 = !DILocation(line: 43, column: 34, scope: !188)
!217 = !DILocation(line: 44, column: 12, scope: !188)
!218 = !DILocation(line: 44, column: 18, scope: !188)
!219 = !DILocation(line: 44, column: 9, scope: !188)
!220 = !DILocalVariable(name: "pixel", scope: !188, file: !3, line: 45, type: !22)
!221 = !DILocation(line: 45, column: 10, scope: !188)
!222 = !DILocation(line: 45, column: 18, scope: !188)
!223 = !DILocation(line: 45, column: 21, scope: !188)
!224 = !DILocalVariable(name: "dither", scope: !188, file: !3, line: 46, type: !10)
!225 = !DILocation(line: 46, column: 9, scope: !188)
!226 = !DILocation(line: 46, column: 18, scope: !188)
!227 = !DILocation(line: 46, column: 26, scope: !188)
!228 = !DILocation(line: 46, column: 36, scope: !188)
!229 = !DILocation(line: 46, column: 42, scope: !188)
!230 = !DILocation(line: 46, column: 35, scope: !188)
!231 = !DILocation(line: 46, column: 49, scope: !188)
!232 = !DILocation(line: 47, column: 46, scope: !188)
!233 = !DILocation(line: 47, column: 41, scope: !188)
!234 = !{float 3.000000e+00}
!235 = !DILocation(line: 47, column: 55, scope: !188)
!236 = !DILocation(line: 47, column: 53, scope: !188)
!237 = !DILocation(line: 47, column: 13, scope: !188)
!238 = !DILocation(line: 47, column: 3, scope: !188)
!239 = !DILocation(line: 47, column: 7, scope: !188)
!240 = !DILocation(line: 47, column: 11, scope: !188)
!241 = !DILocation(line: 48, column: 1, scope: !188)
