; A data layout that aligns less than OpenCL does.
target datalayout = "e-i64:32-v96:32"

%loose = type { i32, i64, <3 x i32> }

@value = internal addrspace(1) global %loose { i32 1, i64 -2, <3 x i32> <i32 3, i32 4, i32 5> }

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %k.at = getelementptr i32, ptr addrspace(1) %in, i64 0
  %k = load i32, ptr addrspace(1) %k.at, align 4
  %field = getelementptr %loose, ptr addrspace(1) %in, i32 %k, i32 1
  %a = load i64, ptr addrspace(1) %field
  %out.0 = getelementptr i32, ptr addrspace(1) %out, i64 0
  store i64 %a, ptr addrspace(1) %out.0, align 4
  %whole = load %loose, ptr addrspace(1) @value
  %target = getelementptr i32, ptr addrspace(1) %out, i64 2
  store %loose %whole, ptr addrspace(1) %target
  %lanes = getelementptr [2 x <3 x i32>], ptr addrspace(1) %in, i64 0, i32 %k
  %b = load <3 x i32>, ptr addrspace(1) %lanes
  %out.9 = getelementptr i32, ptr addrspace(1) %out, i64 9
  store <3 x i32> %b, ptr addrspace(1) %out.9, align 4
  ret void
}

; out: 489e4ae9 8dde6c49 1 fffffffe ffffffff 3 4 5
; out: 0 8ff3473d e3779b15 736ae24f
