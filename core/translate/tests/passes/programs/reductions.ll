; Reductions of odd lengths, in the order of the lanes.

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %v.at = getelementptr i32, ptr addrspace(1) %in, i64 1
  %v = load <7 x i32>, ptr addrspace(1) %v.at, align 4
  %product = call i32 @llvm.vector.reduce.mul(<7 x i32> %v)
  %out.0 = getelementptr i32, ptr addrspace(1) %out, i64 0
  store i32 %product, ptr addrspace(1) %out.0, align 4
  %least = call i32 @llvm.vector.reduce.smin(<7 x i32> %v)
  %out.1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %least, ptr addrspace(1) %out.1, align 4
  %floats = sitofp <7 x i32> %v to <7 x float>
  %sum = call float @llvm.vector.reduce.fadd(float 1.0e10, <7 x float> %floats)
  %out.2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store float %sum, ptr addrspace(1) %out.2, align 4
  %holed = insertelement <7 x float> %floats, float 0x7FF8000000000000, i32 3
  %greatest = call float @llvm.vector.reduce.fmax(<7 x float> %holed)
  %out.3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  store float %greatest, ptr addrspace(1) %out.3, align 4
  %spread = call float @llvm.vector.reduce.fminimum(<7 x float> %holed)
  %is.nan = fcmp uno float %spread, 0.0
  %word = zext i1 %is.nan to i32
  %out.4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store i32 %word, ptr addrspace(1) %out.4, align 4
  %odd = trunc <7 x i32> %v to <7 x i1>
  %parity = call i1 @llvm.vector.reduce.add(<7 x i1> %odd)
  %all = call i1 @llvm.vector.reduce.smax(<7 x i1> %odd)
  %a = select i1 %parity, i32 1, i32 2
  %b = select i1 %all, i32 0, i32 %a
  %out.5 = getelementptr i32, ptr addrspace(1) %out, i64 5
  store i32 %b, ptr addrspace(1) %out.5, align 4
  %wide = sext <7 x i32> %v to <7 x i128>
  %big = call i128 @llvm.vector.reduce.mul(<7 x i128> %wide)
  %out.6 = getelementptr i32, ptr addrspace(1) %out, i64 6
  store i128 %big, ptr addrspace(1) %out.6, align 4
  ret void
}

; out: 237f95e1 8ff3473d 5036989d 4ef1bbce 1 0 237f95e1 7a712687
; out: 61a4dea0 76fcc3dd
