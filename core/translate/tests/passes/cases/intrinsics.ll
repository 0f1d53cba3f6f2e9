define i32 @stay(i32 %a, float %x) {
  %max = call i32 @llvm.smax.i32(i32 %a, i32 1)
  %fused = call float @llvm.fmuladd.f32(float %x, float %x, float %x)
  %loose = call nsz float @llvm.minnum.f32(float %x, float %fused)
  ret i32 %max
}

define i32 @hints(i32 %a, i1 %c) {
  call void @llvm.assume(i1 %c)
  %likely = call i32 @llvm.expect.i32(i32 %a, i32 1)
  ret i32 %likely
}

define i1 @overflow(i32 %a, i32 %b) {
  %pair = call { i32, i1 } @llvm.umul.with.overflow.i32(i32 %a, i32 %b)
  %overflowed = extractvalue { i32, i1 } %pair, 1
  ret i1 %overflowed
}

define i32 @shifts(i32 %a, i32 %b) {
  %rotated = call i32 @llvm.fshl.i32(i32 %a, i32 %a, i32 %b)
  %fixed = call i32 @llvm.fshr.i32(i32 %rotated, i32 %b, i32 40)
  %swapped = call i32 @llvm.bswap.i32(i32 %fixed)
  ret i32 %swapped
}

define i1 @floats(float %x, float %y) {
  %least = call float @llvm.minimum.f32(float %x, float %y)
  %saturated = call i8 @llvm.fptosi.sat.i8.f32(float %least)
  %finite = call i1 @llvm.is.fpclass.f32(float %x, i32 504)
  ret i1 %finite
}

define <2 x i32> @masked(ptr addrspace(1) %p, <2 x i1> %mask) {
  %v = call <2 x i32> @llvm.masked.load.v2i32.p1(ptr addrspace(1) align 8 %p, <2 x i1> %mask, <2 x i32> zeroinitializer)
  ret <2 x i32> %v
}
