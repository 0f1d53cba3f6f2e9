define void @records(i32 %n) !dbg !3 {
    #dbg_value(i32 %later, !5, !DIExpression(DW_OP_plus_uconst, 4), !7)
    #dbg_value(!DIArgList(i32 %n, i32 1), !5, !DIExpression(DW_OP_LLVM_arg, 0), !7)
  %later = add i32 %n, 1, !dbg !7
  ret void, !dbg !DILocation(line: 3, scope: !3)
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, isOptimized: false, emissionKind: FullDebug, enums: !{!8})
!1 = !DIFile(filename: "a.cl", directory: "C:\\work")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "records", scope: null, file: !1, type: !4, flags: DIFlagPrototyped | DIFlagArtificial, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{null, !6})
!5 = !DILocalVariable(name: "n", scope: !3, type: !6)
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DILocation(line: 2, column: 5, scope: !3)
!8 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "e", elements: !{!DIEnumerator(name: "low", value: -1), !DIEnumerator(name: "high", value: 18446744073709551615, isUnsigned: true)}, templateParams: !{!DITemplateValueParameter(value: i32 7)})
