; Intrinsics with two results or an integer operand, on vectors of odd lengths.

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %k.at = getelementptr i32, ptr addrspace(1) %in, i64 0
  %k = load i32, ptr addrspace(1) %k.at, align 4
  %one = uitofp i32 %k to float
  %v = insertelement <5 x float> <float 0.0, float -2.75, float 96.5, float 0.125, float -0.0>, float %one, i32 0
  %split = call { <5 x float>, <5 x i16> } @llvm.frexp(<5 x float> %v)
  %fractions = extractvalue { <5 x float>, <5 x i16> } %split, 0
  %short = extractvalue { <5 x float>, <5 x i16> } %split, 1
  %exponents = sext <5 x i16> %short to <5 x i32>
  %out.0 = getelementptr i32, ptr addrspace(1) %out, i64 0
  store <5 x float> %fractions, ptr addrspace(1) %out.0, align 4
  %out.5 = getelementptr i32, ptr addrspace(1) %out, i64 5
  store <5 x i32> %exponents, ptr addrspace(1) %out.5, align 4
  %parts = call { <5 x float>, <5 x float> } @llvm.modf(<5 x float> %v)
  %rests = extractvalue { <5 x float>, <5 x float> } %parts, 0
  %out.10 = getelementptr i32, ptr addrspace(1) %out, i64 10
  store <5 x float> %rests, ptr addrspace(1) %out.10, align 4
  %three = add i32 %k, 2
  %pair = shufflevector <5 x float> %v, <5 x float> poison, <2 x i32> <i32 1, i32 3>
  %cubes = call <2 x float> @llvm.powi(<2 x float> %pair, i32 %three)
  %out.15 = getelementptr i32, ptr addrspace(1) %out, i64 15
  store <2 x float> %cubes, ptr addrspace(1) %out.15, align 4
  %zero = fsub float %one, 1.0
  %both = call { float, float } @llvm.sincos(float %zero)
  %cosine = extractvalue { float, float } %both, 1
  %out.17 = getelementptr i32, ptr addrspace(1) %out, i64 17
  store float %cosine, ptr addrspace(1) %out.17, align 4
  ret void
}

; out: 3f000000 bf300000 3f410000 3f000000 80000000 1 2 7
; out: fffffffe 0 0 bf400000 3f000000 3e000000 80000000 c1a66000
; out: 3b000000 3f800000
