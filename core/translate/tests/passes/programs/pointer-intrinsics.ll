; Masked pointers, relative tables, and hints that give a value back.

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %k.at = getelementptr i32, ptr addrspace(1) %in, i64 0
  %k = load i32, ptr addrspace(1) %k.at, align 4
  %inside = getelementptr i8, ptr addrspace(1) %in, i64 23
  %aligned = call ptr addrspace(1) @llvm.ptrmask.p1.i64(ptr addrspace(1) %inside, i64 -8)
  %laundered = call ptr addrspace(1) @llvm.launder.invariant.group.p1(ptr addrspace(1) %aligned)
  %a = load i32, ptr addrspace(1) %laundered
  %likely = call i32 @llvm.expect.with.probability.i32(i32 %a, i32 0, double 0.25)
  %out.0 = getelementptr i32, ptr addrspace(1) %out, i64 0
  store i32 %likely, ptr addrspace(1) %out.0, align 4
  %table = alloca [4 x i32]
  store [4 x i32] [i32 0, i32 12, i32 0, i32 99], ptr %table
  %offset = shl i32 %k, 2
  %entry = call ptr @llvm.load.relative.i32(ptr %table, i32 %offset)
  %b = load i32, ptr %entry
  %out.1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %b, ptr addrspace(1) %out.1, align 4
  %size = call i32 @llvm.objectsize.i32.p1(ptr addrspace(1) %in, i1 false, i1 true, i1 false)
  %out.2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %size, ptr addrspace(1) %out.2, align 4
  %known = call i1 @llvm.is.constant.i32(i32 4)
  %unknown = call i1 @llvm.is.constant.i32(i32 %k)
  %c = select i1 %known, i32 1, i32 2
  %d = select i1 %unknown, i32 0, i32 %c
  %out.3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  store i32 %d, ptr addrspace(1) %out.3, align 4
  %mode = call i32 @llvm.get.rounding()
  %out.4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store i32 %mode, ptr addrspace(1) %out.4, align 4
  ret void
}

; out: e3779b15 63 ffffffff 1 1
