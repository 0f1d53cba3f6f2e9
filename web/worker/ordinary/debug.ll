; ModuleID = 'debug.cl'
source_filename = "debug.cl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

%struct.Pair = type { [2 x i32] }

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite)
define dso_local spir_kernel void @sum(ptr addrspace(1) noundef readonly align 4 captures(none) %0, ptr addrspace(1) noundef align 4 captures(none) %1, i32 noundef %2) local_unnamed_addr #0 !dbg !12 !kernel_arg_addr_space !30 !kernel_arg_access_qual !31 !kernel_arg_type !32 !kernel_arg_base_type !32 !kernel_arg_type_qual !33 {
    #dbg_value(ptr addrspace(1) %0, !27, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !34)
    #dbg_value(ptr addrspace(1) %1, !28, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !34)
    #dbg_value(i32 %2, !29, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !34)
    #dbg_value(ptr addrspace(1) %0, !35, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !42)
    #dbg_value(ptr addrspace(1) %1, !38, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !42)
    #dbg_value(i32 %2, !39, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !42)
    #dbg_value(i32 0, !40, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !44)
  %4 = icmp sgt i32 %2, 0, !dbg !45
  br i1 %4, label %5, label %17, !dbg !47

5:                                                ; preds = %3
  %6 = load i32, ptr addrspace(1) %1, align 4, !tbaa !8
  br label %7, !dbg !47

7:                                                ; preds = %5, %7
  %8 = phi i32 [ %6, %5 ], [ %14, %7 ], !dbg !48
  %9 = phi i32 [ 0, %5 ], [ %15, %7 ]
    #dbg_value(i32 %9, !40, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !44)
  %10 = zext nneg i32 %9 to i64, !dbg !48
  %11 = getelementptr inbounds nuw %struct.Pair, ptr addrspace(1) %0, i64 %10, !dbg !48
  %12 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 4, !dbg !48
  %13 = load i32, ptr addrspace(1) %12, align 4, !dbg !48, !tbaa !8
  %14 = add nsw i32 %8, %13, !dbg !49
  store i32 %14, ptr addrspace(1) %1, align 4, !dbg !49, !tbaa !8
  %15 = add nuw nsw i32 %9, 1, !dbg !50
    #dbg_value(i32 %15, !40, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !44)
  %16 = icmp slt i32 %15, %2, !dbg !45
  br i1 %16, label %7, label %17, !dbg !47, !llvm.loop !51

17:                                               ; preds = %7, %3
  ret void, !dbg !54
}

; Function Attrs: alwaysinline nofree norecurse nosync nounwind memory(argmem: readwrite)
define dso_local spir_func void @__clang_ocl_kern_imp_sum(ptr addrspace(1) noundef readonly align 4 captures(none) %0, ptr addrspace(1) noundef align 4 captures(none) %1, i32 noundef %2) local_unnamed_addr #1 !dbg !36 !kernel_arg_addr_space !30 !kernel_arg_access_qual !31 !kernel_arg_type !32 !kernel_arg_base_type !32 !kernel_arg_type_qual !33 {
    #dbg_value(ptr addrspace(1) %0, !35, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !55)
    #dbg_value(ptr addrspace(1) %1, !38, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !55)
    #dbg_value(i32 %2, !39, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !55)
    #dbg_value(i32 0, !40, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !56)
  %4 = icmp sgt i32 %2, 0, !dbg !57
  br i1 %4, label %5, label %7, !dbg !58

5:                                                ; preds = %3
  %6 = load i32, ptr addrspace(1) %1, align 4, !tbaa !8
  br label %8, !dbg !58

7:                                                ; preds = %8, %3
  ret void, !dbg !59

8:                                                ; preds = %5, %8
  %9 = phi i32 [ %6, %5 ], [ %15, %8 ], !dbg !60
  %10 = phi i32 [ 0, %5 ], [ %16, %8 ]
    #dbg_value(i32 %10, !40, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !56)
  %11 = zext nneg i32 %10 to i64, !dbg !60
  %12 = getelementptr inbounds nuw %struct.Pair, ptr addrspace(1) %0, i64 %11, !dbg !60
  %13 = getelementptr inbounds nuw i8, ptr addrspace(1) %12, i64 4, !dbg !60
  %14 = load i32, ptr addrspace(1) %13, align 4, !dbg !60, !tbaa !8
  %15 = add nsw i32 %9, %14, !dbg !61
  store i32 %15, ptr addrspace(1) %1, align 4, !dbg !61, !tbaa !8
  %16 = add nuw nsw i32 %10, 1, !dbg !62
    #dbg_value(i32 %16, !40, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !56)
  %17 = icmp slt i32 %16, %2, !dbg !57
  br i1 %17, label %8, label %7, !dbg !58, !llvm.loop !63
}

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #1 = { alwaysinline nofree norecurse nosync nounwind memory(argmem: readwrite) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5}
!opencl.ocl.version = !{!6}
!opencl.spir.version = !{!6}
!llvm.ident = !{!7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "debug.cl", directory: ".", checksumkind: CSK_MD5, checksum: "10aabea40687ad341d727636fc1e4de0")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 7, !"frame-pointer", i32 2}
!6 = !{i32 1, i32 2}
!7 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!8 = !{!9, !9, i64 0}
!9 = !{!"int", !10, i64 0}
!10 = !{!"omnipotent char", !11, i64 0}
!11 = !{!"Simple C/C++ TBAA"}
!12 = distinct !DISubprogram(name: "sum", scope: !1, file: !1, line: 9, type: !13, scopeLine: 9, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !26)
!13 = !DISubroutineType(cc: DW_CC_LLVM_DeviceKernel, types: !14)
!14 = !{null, !15, !25, !22}
!15 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !16, size: 64, dwarfAddressSpace: 1)
!16 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !17)
!17 = !DIDerivedType(tag: DW_TAG_typedef, name: "Pair", file: !1, line: 7, baseType: !18)
!18 = distinct !DICompositeType(tag: DW_TAG_structure_type, file: !1, line: 5, size: 64, elements: !19)
!19 = !{!20}
!20 = !DIDerivedType(tag: DW_TAG_member, name: "values", scope: !18, file: !1, line: 6, baseType: !21, size: 64)
!21 = !DICompositeType(tag: DW_TAG_array_type, baseType: !22, size: 64, elements: !23)
!22 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!23 = !{!24}
!24 = !DISubrange(count: 2)
!25 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !22, size: 64, dwarfAddressSpace: 1)
!26 = !{!27, !28, !29}
!27 = !DILocalVariable(name: "pairs", arg: 1, scope: !12, file: !1, line: 9, type: !15)
!28 = !DILocalVariable(name: "total", arg: 2, scope: !12, file: !1, line: 9, type: !25)
!29 = !DILocalVariable(name: "count", arg: 3, scope: !12, file: !1, line: 9, type: !22)
!30 = !{i32 1, i32 1, i32 0}
!31 = !{!"none", !"none", !"none"}
!32 = !{!"Pair*", !"int*", !"int"}
!33 = !{!"const", !"", !""}
!34 = !DILocation(line: 0, scope: !12)
!35 = !DILocalVariable(name: "pairs", arg: 1, scope: !36, file: !1, line: 9, type: !15)
!36 = distinct !DISubprogram(name: "sum", linkageName: "__clang_ocl_kern_imp_sum", scope: !1, file: !1, line: 9, type: !13, scopeLine: 9, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !37)
!37 = !{!35, !38, !39, !40}
!38 = !DILocalVariable(name: "total", arg: 2, scope: !36, file: !1, line: 9, type: !25)
!39 = !DILocalVariable(name: "count", arg: 3, scope: !36, file: !1, line: 9, type: !22)
!40 = !DILocalVariable(name: "index", scope: !41, file: !1, line: 10, type: !22)
!41 = distinct !DILexicalBlock(scope: !36, file: !1, line: 10, column: 3)
!42 = !DILocation(line: 0, scope: !36, inlinedAt: !43)
!43 = distinct !DILocation(line: 9, column: 73, scope: !12)
!44 = !DILocation(line: 0, scope: !41, inlinedAt: !43)
!45 = !DILocation(line: 10, column: 29, scope: !46, inlinedAt: !43)
!46 = distinct !DILexicalBlock(scope: !41, file: !1, line: 10, column: 3)
!47 = !DILocation(line: 10, column: 3, scope: !41, inlinedAt: !43)
!48 = !DILocation(line: 10, column: 57, scope: !46, inlinedAt: !43)
!49 = !DILocation(line: 10, column: 54, scope: !46, inlinedAt: !43)
!50 = !DILocation(line: 10, column: 43, scope: !46, inlinedAt: !43)
!51 = distinct !{!51, !47, !52, !53}
!52 = !DILocation(line: 10, column: 78, scope: !41, inlinedAt: !43)
!53 = !{!"llvm.loop.unroll.disable"}
!54 = !DILocation(line: 11, column: 1, scope: !12)
!55 = !DILocation(line: 0, scope: !36)
!56 = !DILocation(line: 0, scope: !41)
!57 = !DILocation(line: 10, column: 29, scope: !46)
!58 = !DILocation(line: 10, column: 3, scope: !41)
!59 = !DILocation(line: 11, column: 1, scope: !36)
!60 = !DILocation(line: 10, column: 57, scope: !46)
!61 = !DILocation(line: 10, column: 54, scope: !46)
!62 = !DILocation(line: 10, column: 43, scope: !46)
!63 = distinct !{!63, !58, !64, !53}
!64 = !DILocation(line: 10, column: 78, scope: !41)
