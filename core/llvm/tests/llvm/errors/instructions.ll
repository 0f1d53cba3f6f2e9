%opaque = type opaque

define void @types(i32 %i, float %f, ptr %p, <2 x i32> %v) {
  add float %f, %f ; error: the operands must be integers, not `float`
  fneg i32 %i ; error: the operands must be floating-point
  and nsw i32 %i, 1 ; error: `and` cannot be `nsw`
  icmp eq float %f, %f ; error: the operands must be integers or pointers
  bitcast ptr %p to i64 ; error: `bitcast` cannot turn `ptr` into `i64`
  sext <2 x i32> %v to i64 ; error: `sext` cannot turn
  addrspacecast ptr %p to ptr ; error: `addrspacecast` cannot turn
  select i32 %i, i8 0, i8 1 ; error: the condition must be `i1`
  select fast i1 true, i8 0, i8 1 ; error: a result with fast-math flags must be floating-point
  select i1 true, i8 0, i16 1 ; error: the second choice must be `i8`, not `i16`
  extractelement i32 %i, i32 0 ; error: the first operand must be a vector
  insertelement <2 x i32> %v, i8 0, i32 0 ; error: the element must be `i32`
  shufflevector <2 x i32> %v, <2 x i32> %v, <1 x i32> <i32 4> ; error: each lane of the mask must be a number below 4
  shufflevector <2 x i32> %v, <2 x i32> %v, <2 x i32> %v ; error: the mask must be a constant
  extractvalue [1 x i8] undef, 1 ; error: `[1 x i8]` has no member 1
  insertvalue [1 x i8] undef, i32 %i, 0 ; error: the member must be `i8`
  %named = store i8 0, ptr %p ; error: this `store` has no result to name
  ret i32 %i ; error: what this function returns must be `void`
}

define void @memory(i32 %i, float %f, ptr %p) {
  alloca %opaque ; error: what is allocated must be a type with a size
  alloca i8, float %f ; error: the count must be an integer
  load i8, i32 %i ; error: the address must be a pointer
  load atomic i8, ptr %p release, align 1 ; error: the ordering cannot be `release`
  load atomic i24, ptr %p acquire, align 4 ; error: an atomic value must be a power of two bytes wide
  store atomic i8 0, ptr %p release ; error: an atomic load or store needs an explicit `align`
  fence monotonic ; error: the ordering cannot be `monotonic`
  cmpxchg ptr %p, float %f, float %f seq_cst seq_cst ; error: the compared value must be an integer or a pointer
  atomicrmw fadd ptr %p, i32 %i seq_cst ; error: the operand must be floating-point
  getelementptr { i8 }, ptr %p, i32 0, i32 %i ; error: the index of a struct's field must be an `i32` constant
  getelementptr i8, ptr %p, i32 0, i32 0 ; error: `i8` has no members to index
  getelementptr i8, <2 x ptr> undef, <3 x i8> undef ; error: an index must be as long as the other vectors
  load float, ptr %p, !range !{i8 0, i8 1} ; error: `!range` can only be attached to
  load i32, ptr %p, !range !{i8 0, i8 1} ; error: `!range` must hold pairs
  load i32, ptr %p, !tbaa !{i32 1} ; error: `!tbaa` must be an access tag
  switch i32 %i, label %end [ i32 1, label %end i32 1, label %end ] ; error: this `switch` has two cases for 1
end:
  br i32 %i, label %end, label %end ; error: the condition must be `i1`
}

define void @calls(i32 %i, i1 %flag, ptr %p) {
  call void (i32, i32) %p(i32 %i) ; error: `void (i32, i32)` takes 2 arguments, not 1
  call void (i8) %p(i32 %i) ; error: an argument must be `i8`
  call void %p(metadata !{}) ; error: only an intrinsic can take metadata
  call noundef void %p() ; error: this `noundef` cannot describe a value of type `void`
  ret void
}
; ---
declare i32 @llvm.abs.i32(i32, i1)

define void @intrinsics(i32 %i, i1 %flag, ptr %p) {
  call i32 @llvm.abs.i32(i32 %i, i1 %flag) ; error: argument 2 of this intrinsic must be a literal
  call i8 @llvm.abs.i32(i8 0, i1 true) ; error: `@llvm.abs.i32` has type `i32 (i32, i1)`, but is called as `i8 (i8, i1)`
  call i32 @llvm.sqrt.i32(i32 %i) ; error: there is no `llvm.sqrt` of type `i32 (i32)`
  call i8 @llvm.bswap.i8(i8 0) ; error: there is no `llvm.bswap`
  call { i32, i8 } @llvm.sadd.with.overflow.i32(i32 %i, i32 %i) ; error: there is no `llvm.sadd.with.overflow`
  call i32 @llvm.vector.reduce.add.i32(i32 %i) ; error: there is no `llvm.vector.reduce.add`
  call void @llvm.memset.p0.i32(ptr %p, i8 0, i32 %i) ; error: there is no `llvm.memset`
  call void @llvm.lifetime.start.p0(ptr %p) ; error: a lifetime marker takes an `alloca`
  ret void
}
; ---
define i8 @dominance(i1 %c) {
entry:
  %early = add i8 %late, 1 ; error: `%late` can be used here before it is computed
  %late = add i8 1, 1
  br i1 %c, label %left, label %join
left:
  %only = add i8 1, 1
  br i1 %c, label %join, label %join
join:
  %lacking = phi i8 [ %only, %left ], [ %only, %left ] ; error: this `phi` has no value for an edge from `%entry`
  %split = phi i8 [ 0, %entry ], [ 1, %left ], [ 2, %left ] ; error: this `phi` has two different values for `%left`
  %extra = phi i8 [ 0, %entry ], [ 1, %left ], [ 1, %left ], [ 2, %join ] ; error: this `phi` has a value but no edge from `%join`
  %sum = add i8 %only, 1 ; error: `%only` can be used here before it is computed
  %stray = phi i8 [ 0, %entry ], [ 1, %left ], [ 1, %left ] ; error: a `phi` must come before all else
  ret i8 %sum
}

define void @entry() {
start:
  br label %start ; error: nothing can branch to a function's first block
}
; ---
define void @empty() {
} ; error: a function's body needs at least one block
