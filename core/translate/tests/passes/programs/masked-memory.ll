; Masked loads and stores of every kind.

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %v.at = getelementptr i32, ptr addrspace(1) %in, i64 1
  %v = load <6 x i32>, ptr addrspace(1) %v.at, align 4
  %mask = trunc <6 x i32> %v to <6 x i1>
  %other = icmp slt <6 x i32> %v, zeroinitializer
  %loaded = call <6 x i32> @llvm.masked.load.v6i32.p1(ptr addrspace(1) align 4 %in, <6 x i1> %other, <6 x i32> splat (i32 7))
  call void @llvm.masked.store.v6i32.p1(<6 x i32> %loaded, ptr addrspace(1) align 4 %out, <6 x i1> %mask)
  %indices = and <6 x i32> %v, splat (i32 31)
  %sources = getelementptr i32, ptr addrspace(1) %in, <6 x i32> %indices
  %gathered = call <6 x i32> @llvm.masked.gather.v6i32.v6p1(<6 x ptr addrspace(1)> align 4 %sources, <6 x i1> %other, <6 x i32> %v)
  %targets = getelementptr i32, ptr addrspace(1) %out, <6 x i32> <i32 11, i32 10, i32 9, i32 8, i32 8, i32 6>
  call void @llvm.masked.scatter.v6i32.v6p1(<6 x i32> %gathered, <6 x ptr addrspace(1)> align 4 %targets, <6 x i1> splat (i1 true))
  %expanded = call <6 x i32> @llvm.masked.expandload.v6i32.p1(ptr addrspace(1) align 4 %in, <6 x i1> %other, <6 x i32> zeroinitializer)
  %out.12 = getelementptr i32, ptr addrspace(1) %out, i64 12
  store <6 x i32> %expanded, ptr addrspace(1) %out.12, align 4
  %dense = getelementptr i32, ptr addrspace(1) %out, i64 18
  call void @llvm.masked.compressstore.v6i32.p1(<6 x i32> %v, ptr addrspace(1) align 4 %dense, <6 x i1> %other)
  ret void
}

; out: 1 7 78dde6c7 8ff3473d 7 7 3fcd1ceb 0
; out: 736ae24f c43ec697 78dde6c7 1c3a9aad 1 0 9e3779b3 78dde6c7
; out: 0 0 9e3779b3 8ff3473d e3779b15
