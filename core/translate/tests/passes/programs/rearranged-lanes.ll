; Intrinsics that rearrange lanes.

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %a.at = getelementptr i32, ptr addrspace(1) %in, i64 1
  %a = load <6 x i16>, ptr addrspace(1) %a.at, align 4
  %b.at = getelementptr i32, ptr addrspace(1) %in, i64 4
  %b = load <6 x i16>, ptr addrspace(1) %b.at, align 4
  %reversed = call <6 x i16> @llvm.vector.reverse(<6 x i16> %a)
  %out.0 = getelementptr i32, ptr addrspace(1) %out, i64 0
  store <6 x i16> %reversed, ptr addrspace(1) %out.0, align 4
  %left = call <6 x i16> @llvm.vector.splice.left(<6 x i16> %a, <6 x i16> %b, i32 2)
  %out.3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  store <6 x i16> %left, ptr addrspace(1) %out.3, align 4
  %right = call <6 x i16> @llvm.vector.splice.right(<6 x i16> %a, <6 x i16> %b, i32 1)
  %out.6 = getelementptr i32, ptr addrspace(1) %out, i64 6
  store <6 x i16> %right, ptr addrspace(1) %out.6, align 4
  %woven = call <12 x i16> @llvm.vector.interleave2(<6 x i16> %a, <6 x i16> %b)
  %out.9 = getelementptr i32, ptr addrspace(1) %out, i64 9
  store <12 x i16> %woven, ptr addrspace(1) %out.9, align 4
  %part = call <4 x i16> @llvm.vector.extract(<12 x i16> %woven, i64 4)
  %patched = call <12 x i16> @llvm.vector.insert(<12 x i16> %woven, <4 x i16> %part, i64 8)
  %halves = call { <6 x i16>, <6 x i16> } @llvm.vector.deinterleave2(<12 x i16> %patched)
  %odd = extractvalue { <6 x i16>, <6 x i16> } %halves, 1
  %out.15 = getelementptr i32, ptr addrspace(1) %out, i64 15
  store <6 x i16> %odd, ptr addrspace(1) %out.15, align 4
  %sums = call <4 x i16> @llvm.vector.partial.reduce.add(<4 x i16> %part, <12 x i16> %woven)
  %total = call i16 @llvm.vector.reduce.add(<4 x i16> %sums)
  %out.18 = getelementptr i32, ptr addrspace(1) %out, i64 18
  store i16 %total, ptr addrspace(1) %out.18, align 4
  ret void
}

; out: 473d8ff3 e6c778dd 79b39e37 78dde6c7 8ff3473d e3779b15 9b158ff3 e24fe377
; out: 1ceb736a 9b1579b3 e3779e37 e24fe6c7 736a78dd 1ceb473d 3fcd8ff3 e3779b15
; out: 736ae24f 736ae24f 3518
