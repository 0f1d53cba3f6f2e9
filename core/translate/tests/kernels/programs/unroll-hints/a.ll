; invocations: 16
; clang 22's output for source.cl at -O1, without attribute groups and most metadata.
target triple = "spir64"

define spir_kernel void @test(ptr addrspace(1) align 4 captures(none) %0, ptr addrspace(1) readonly align 4 captures(none) %1) {
  %3 = tail call spir_func i64 @_Z13get_global_idj(i32 0)
  %4 = trunc i64 %3 to i32
  %5 = add i32 %4, 1
  %6 = zext i32 %5 to i64
  %7 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %6
  %8 = load i32, ptr addrspace(1) %7, align 4
  %9 = shl i32 %4, 3
  %10 = zext i32 %9 to i64
  %11 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %10
  %12 = urem i32 %8, 9
  %13 = icmp eq i32 %12, 0
  br i1 %13, label %30, label %14

14:
  %15 = and i32 %8, 3
  %16 = icmp eq i32 %15, 0
  %17 = load i32, ptr addrspace(1) %11, align 4
  br label %21

18:
  %19 = add nuw nsw i32 %23, 1
  %20 = icmp samesign ult i32 %19, %12
  br i1 %20, label %21, label %30, !llvm.loop !8

21:
  %22 = phi i32 [ %17, %14 ], [ %54, %18 ]
  %23 = phi i32 [ 0, %14 ], [ %19, %18 ]
  %24 = zext nneg i32 %23 to i64
  %25 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %24
  %26 = load i32, ptr addrspace(1) %25, align 4
  %27 = urem i32 %26, 5
  %28 = icmp eq i32 %27, 0
  %29 = or i1 %16, %28
  br i1 %29, label %53, label %33

30:
  %31 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 4
  %32 = load i32, ptr addrspace(1) %31, align 4
  br label %56

33:
  %34 = phi i32 [ %46, %44 ], [ %22, %21 ]
  %35 = phi i32 [ %47, %44 ], [ 0, %21 ]
  %36 = mul nuw nsw i32 %35, %23
  %37 = add i32 %34, %36
  store i32 %37, ptr addrspace(1) %11, align 4
  %38 = or disjoint i32 %35, 1
  %39 = load i32, ptr addrspace(1) %25, align 4
  %40 = urem i32 %39, 5
  %41 = icmp samesign uge i32 %38, %40
  %42 = icmp eq i32 %38, %15
  %43 = or i1 %42, %41
  br i1 %43, label %53, label %44, !llvm.loop !10

44:
  %45 = mul nuw nsw i32 %38, %23
  %46 = add i32 %37, %45
  store i32 %46, ptr addrspace(1) %11, align 4
  %47 = add nuw nsw i32 %35, 2
  %48 = load i32, ptr addrspace(1) %25, align 4
  %49 = urem i32 %48, 5
  %50 = icmp samesign uge i32 %47, %49
  %51 = icmp eq i32 %47, %15
  %52 = or i1 %51, %50
  br i1 %52, label %53, label %33, !llvm.loop !12

53:
  %54 = phi i32 [ %22, %21 ], [ %37, %33 ], [ %46, %44 ]
  %55 = icmp ugt i32 %54, 20
  br i1 %55, label %64, label %18

56:
  %57 = phi i32 [ %60, %56 ], [ %32, %30 ]
  %58 = phi i32 [ %61, %56 ], [ %8, %30 ]
  %59 = and i32 %58, 3
  %60 = add i32 %57, %59
  %61 = lshr i32 %58, 7
  %62 = icmp eq i32 %61, 0
  br i1 %62, label %63, label %56, !llvm.loop !13

63:
  store i32 %60, ptr addrspace(1) %31, align 4
  br label %64

64:
  ret void
}

define spir_func void @__clang_ocl_kern_imp_test(ptr addrspace(1) align 4 captures(none) %0, ptr addrspace(1) readonly align 4 captures(none) %1) {
  %3 = tail call spir_func i64 @_Z13get_global_idj(i32 0)
  %4 = trunc i64 %3 to i32
  %5 = add i32 %4, 1
  %6 = zext i32 %5 to i64
  %7 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %6
  %8 = load i32, ptr addrspace(1) %7, align 4
  %9 = shl i32 %4, 3
  %10 = zext i32 %9 to i64
  %11 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %10
  %12 = urem i32 %8, 9
  %13 = icmp eq i32 %12, 0
  br i1 %13, label %30, label %14

14:
  %15 = and i32 %8, 3
  %16 = icmp eq i32 %15, 0
  %17 = load i32, ptr addrspace(1) %11, align 4
  br label %21

18:
  %19 = add nuw nsw i32 %23, 1
  %20 = icmp samesign ult i32 %19, %12
  br i1 %20, label %21, label %30, !llvm.loop !8

21:
  %22 = phi i32 [ %17, %14 ], [ %54, %18 ]
  %23 = phi i32 [ 0, %14 ], [ %19, %18 ]
  %24 = zext nneg i32 %23 to i64
  %25 = getelementptr inbounds nuw i32, ptr addrspace(1) %1, i64 %24
  %26 = load i32, ptr addrspace(1) %25, align 4
  %27 = urem i32 %26, 5
  %28 = icmp eq i32 %27, 0
  %29 = or i1 %16, %28
  br i1 %29, label %53, label %33

30:
  %31 = getelementptr inbounds nuw i8, ptr addrspace(1) %11, i64 4
  %32 = load i32, ptr addrspace(1) %31, align 4
  br label %56

33:
  %34 = phi i32 [ %46, %44 ], [ %22, %21 ]
  %35 = phi i32 [ %47, %44 ], [ 0, %21 ]
  %36 = mul nuw nsw i32 %35, %23
  %37 = add i32 %34, %36
  store i32 %37, ptr addrspace(1) %11, align 4
  %38 = or disjoint i32 %35, 1
  %39 = load i32, ptr addrspace(1) %25, align 4
  %40 = urem i32 %39, 5
  %41 = icmp samesign uge i32 %38, %40
  %42 = icmp eq i32 %38, %15
  %43 = or i1 %42, %41
  br i1 %43, label %53, label %44, !llvm.loop !10

44:
  %45 = mul nuw nsw i32 %38, %23
  %46 = add i32 %37, %45
  store i32 %46, ptr addrspace(1) %11, align 4
  %47 = add nuw nsw i32 %35, 2
  %48 = load i32, ptr addrspace(1) %25, align 4
  %49 = urem i32 %48, 5
  %50 = icmp samesign uge i32 %47, %49
  %51 = icmp eq i32 %47, %15
  %52 = or i1 %51, %50
  br i1 %52, label %53, label %33, !llvm.loop !15

53:
  %54 = phi i32 [ %22, %21 ], [ %37, %33 ], [ %46, %44 ]
  %55 = icmp ugt i32 %54, 20
  br i1 %55, label %64, label %18

56:
  %57 = phi i32 [ %60, %56 ], [ %32, %30 ]
  %58 = phi i32 [ %61, %56 ], [ %8, %30 ]
  %59 = and i32 %58, 3
  %60 = add i32 %57, %59
  %61 = lshr i32 %58, 7
  %62 = icmp eq i32 %61, 0
  br i1 %62, label %63, label %56, !llvm.loop !13

63:
  store i32 %60, ptr addrspace(1) %31, align 4
  br label %64

64:
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)

!8 = distinct !{!8, !9}
!9 = !{!"llvm.loop.unroll.disable"}
!10 = distinct !{!10, !11}
!11 = !{!"llvm.loop.unroll.count", i32 2}
!12 = distinct !{!12, !9}
!13 = distinct !{!13, !14}
!14 = !{!"llvm.loop.unroll.enable"}
!15 = distinct !{!15, !9}
