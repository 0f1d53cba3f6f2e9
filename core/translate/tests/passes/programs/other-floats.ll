; `bfloat` is computed and `fp128` is carried, though the target has neither.

@weights = internal addrspace(1) global <3 x bfloat> <bfloat 3.0, bfloat -0.5, bfloat 256.0>
@quad = internal addrspace(1) global fp128 0xL00000000000000014000800000000000

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %k.at = getelementptr i32, ptr addrspace(1) %in, i64 0
  %k = load i32, ptr addrspace(1) %k.at, align 4
  %one = uitofp i32 %k to bfloat
  %weights = load <3 x bfloat>, ptr addrspace(1) @weights
  %start = insertelement <3 x bfloat> splat (bfloat 7.0), bfloat %one, i32 1
  %scaled = fdiv <3 x bfloat> %weights, %start
  %out.0 = getelementptr i32, ptr addrspace(1) %out, i64 0
  store <3 x bfloat> %scaled, ptr addrspace(1) %out.0, align 4
  %lane = extractelement <3 x bfloat> %scaled, i32 0
  %root = call bfloat @llvm.sqrt.bf16(bfloat %lane)
  %wide = fpext bfloat %root to double
  %out.2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store double %wide, ptr addrspace(1) %out.2, align 4
  %quad = load fp128, ptr addrspace(1) @quad
  %negated = fneg fp128 %quad
  %is.negative = call i1 @llvm.is.fpclass.f128(fp128 %negated, i32 8)
  %magnitude = call fp128 @llvm.fabs.f128(fp128 %negated)
  %chosen = select i1 %is.negative, fp128 %magnitude, fp128 %negated
  %out.4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store fp128 %chosen, ptr addrspace(1) %out.4, align 4
  ret void
}

; out: bf003edb 4212 0 3fe4e000 1 0 0 40008000
