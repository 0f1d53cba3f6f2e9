; `llvm.vp.*`, where the mask and the length leave lanes 0 and 2.

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %v = load <4 x i32>, ptr addrspace(1) %in, align 4
  %mask = icmp ne <4 x i32> %v, splat (i32 -1640531533)
  %quotient = call <4 x i32> @llvm.vp.udiv.v4i32(<4 x i32> %v, <4 x i32> <i32 1, i32 0, i32 7, i32 0>, <4 x i1> %mask, i32 3)
  call void @llvm.vp.store.v4i32.p1(<4 x i32> %quotient, ptr addrspace(1) align 4 %out, <4 x i1> %mask, i32 3)
  %loaded = call <4 x i32> @llvm.vp.load.v4i32.p1(ptr addrspace(1) align 4 %in, <4 x i1> %mask, i32 3)
  %least = call <4 x i32> @llvm.vp.umin.v4i32(<4 x i32> %loaded, <4 x i32> splat (i32 5), <4 x i1> %mask, i32 3)
  %floats = call <4 x float> @llvm.vp.uitofp.v4f32.v4i32(<4 x i32> %least, <4 x i1> %mask, i32 3)
  %negated = call <4 x float> @llvm.vp.fneg.v4f32(<4 x float> %floats, <4 x i1> %mask, i32 3)
  %whole = call <4 x i32> @llvm.vp.fptosi.v4i32.v4f32(<4 x float> %negated, <4 x i1> %mask, i32 3)
  %merged = call <4 x i32> @llvm.vp.merge.v4i32(<4 x i1> %mask, <4 x i32> %whole, <4 x i32> splat (i32 9), i32 3)
  %out.4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store <4 x i32> %merged, ptr addrspace(1) %out.4, align 4
  %small = call <4 x i1> @llvm.vp.icmp.v4i32(<4 x i32> %v, <4 x i32> splat (i32 2), metadata !"ult", <4 x i1> %mask, i32 3)
  %chosen = call <4 x i32> @llvm.vp.select.v4i32(<4 x i1> %small, <4 x i32> splat (i32 100), <4 x i32> %v, i32 3)
  %sum = call i32 @llvm.vp.reduce.add.v4i32(i32 10, <4 x i32> %chosen, <4 x i1> %mask, i32 3)
  %out.8 = getelementptr i32, ptr addrspace(1) %out, i64 8
  store i32 %sum, ptr addrspace(1) %out.8, align 4
  ret void
}

; out: 1 0 1144458a 0 ffffffff 9 fffffffb 9
; out: 78dde735
