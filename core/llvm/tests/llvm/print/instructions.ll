define spir_kernel void @arithmetic(i32 %a, float, <4 x i32> %"a vector", ptr addrspace(1) %p) {
  %sum = add nuw nsw i32 %a, -1
  %5 = udiv exact i32 %sum, 3
  or disjoint i32 %5, %a
  %product = fmul fast float %0, 2.5
  %negated = fneg nnan nsz float %product
  %narrow = trunc nuw i32 %6 to i8
  %wide = zext nneg i8 %narrow to i64
  %less = icmp samesign ult <4 x i32> %"a vector", splat (i32 2)
  %equal = fcmp contract oeq float %0, %negated
  %chosen = select <4 x i1> %less, <4 x i32> %"a vector", <4 x i32> zeroinitializer
  %frozen = freeze <4 x i32> %chosen
  %lane = extractelement <4 x i32> %frozen, i64 %wide
  %set = insertelement <4 x i32> poison, i32 %lane, i32 0
  %mixed = shufflevector <4 x i32> %set, <4 x i32> undef, <2 x i32> <i32 7, i32 poison>
  %pair = insertvalue { i32, [2 x i8] } undef, i8 %narrow, 1, 0
  %member = extractvalue { i32, [2 x i8] } %pair, 1, 1, !note !0
  %address = ptrtoaddr ptr addrspace(1) %p to i64 /* a comment */
  ret void
}

define void @memory(ptr %p, i32 %n, <2 x i64> %offsets) {
  %one = alloca i32
  %many = alloca [2 x float], i32 %n, align 16, addrspace(5), !note !0
  %field = getelementptr inbounds nuw { i32, [4 x i8] }, ptr %p, i64 0, i32 1, i32 %n
  %lanes = getelementptr nusw i8, ptr %p, <2 x i64> %offsets
  %loaded = load volatile i32, ptr %one, !range !{i32 0, i32 5}
  %seen = load atomic volatile i32, ptr %p syncscope("workgroup") acquire, align 4
  store atomic i32 %seen, ptr %p release, align 4
  fence syncscope("device") seq_cst
  %swapped = cmpxchg weak volatile ptr %p, i32 0, i32 %n acq_rel monotonic, align 4
  %old = atomicrmw volatile fmax ptr %p, <2 x half> zeroinitializer monotonic
  ret void
}

define i32 @flow(i32 %n, ptr %callee) {
"the start":
  switch i32 %n, label %done [ i32 0, label %loop i32 -1, label %loop ]
loop:
  %i = phi i32 [ 0, %"the start" ], [ %next, %loop ], [ 0, %"the start" ]
  %next = tail call spir_func noundef i32 %callee(i32 signext %i) nounwind [ "tag"(i32 %i, ptr null), "empty"() ]
  %count = notail call i32 (ptr, ...) @print(ptr null, double 1.0)
  %again = icmp ne i32 %next, 0
  br i1 %again, label %loop, label %done, !llvm.loop !0
4000000000:
  %self = add i32 %self, 1
  unreachable
done:
  ret i32 %n
  uselistorder i32 %next, { 1, 0 }
}

declare i32 @print(ptr, ...)

!0 = distinct !{!0}
