; Intrinsics that make and search masks of lanes.

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %k.at = getelementptr i32, ptr addrspace(1) %in, i64 0
  %k = load i32, ptr addrspace(1) %k.at, align 4
  %v.at = getelementptr i32, ptr addrspace(1) %in, i64 1
  %v = load <4 x i32>, ptr addrspace(1) %v.at, align 4
  %near.end = sub i32 -2, %k
  %active = call <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32 %near.end, i32 -1)
  %kept = select <4 x i1> %active, <4 x i32> %v, <4 x i32> zeroinitializer
  %out.0 = getelementptr i32, ptr addrspace(1) %out, i64 0
  store <4 x i32> %kept, ptr addrspace(1) %out.0, align 4
  %negative = icmp slt <4 x i32> %v, zeroinitializer
  %compressed = call <4 x i32> @llvm.experimental.vector.compress.v4i32(<4 x i32> %v, <4 x i1> %negative, <4 x i32> splat (i32 9))
  %out.4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store <4 x i32> %compressed, ptr addrspace(1) %out.4, align 4
  %last = call i32 @llvm.experimental.vector.extract.last.active.v4i32(<4 x i32> %v, <4 x i1> %active, i32 5)
  %out.8 = getelementptr i32, ptr addrspace(1) %out, i64 8
  store i32 %last, ptr addrspace(1) %out.8, align 4
  %inactive = xor <4 x i1> %active, splat (i1 true)
  %first = call i32 @llvm.experimental.cttz.elts.i32.v4i1(<4 x i1> %inactive, i1 false)
  %out.9 = getelementptr i32, ptr addrspace(1) %out, i64 9
  store i32 %first, ptr addrspace(1) %out.9, align 4
  %steps = call <4 x i32> @llvm.stepvector.v4i32()
  %wanted = insertelement <2 x i32> splat (i32 3), i32 %k, i32 0
  %found = call <4 x i1> @llvm.experimental.vector.match(<4 x i32> %steps, <2 x i32> %wanted, <4 x i1> splat (i1 true))
  %words = sext <4 x i1> %found to <4 x i32>
  %out.10 = getelementptr i32, ptr addrspace(1) %out, i64 10
  store <4 x i32> %words, ptr addrspace(1) %out.10, align 4
  ret void
}

; out: 9e3779b3 78dde6c7 0 0 9e3779b3 8ff3473d e3779b15 9
; out: 78dde6c7 2 0 ffffffff 0 ffffffff
