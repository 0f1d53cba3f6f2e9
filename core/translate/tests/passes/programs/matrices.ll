; Strided matrices are loaded, transposed, multiplied and stored.

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %k.at = getelementptr i32, ptr addrspace(1) %in, i64 0
  %k = load i32, ptr addrspace(1) %k.at, align 4
  %stride = add i32 %k, 3
  %a = call <6 x i32> @llvm.matrix.column.major.load.v6i32.i32(ptr addrspace(1) align 4 %in, i32 %stride, i1 false, i32 3, i32 2)
  %b = call <6 x i32> @llvm.matrix.transpose.v6i32(<6 x i32> %a, i32 3, i32 2)
  %square = call <9 x i32> @llvm.matrix.multiply(<6 x i32> %a, <6 x i32> %b, i32 3, i32 2, i32 3)
  %oblong = call <6 x i32> @llvm.matrix.multiply(<6 x i32> %b, <9 x i32> %square, i32 2, i32 3, i32 3)
  call void @llvm.matrix.column.major.store.v6i32.i32(<6 x i32> %oblong, ptr addrspace(1) align 4 %out, i32 %stride, i1 false, i32 2, i32 3)
  ret void
}

; out: 229d02c6 fde91d4e 0 0 e68480d2 71fd5e6a 0 0
; out: 38887a52 2ba403ea
