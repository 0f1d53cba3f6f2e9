; `i1` as an index, a selector and an operand of arithmetic.

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %k.at = getelementptr i32, ptr addrspace(1) %in, i64 0
  %k = load i32, ptr addrspace(1) %k.at, align 4
  %v.at = getelementptr i32, ptr addrspace(1) %in, i64 1
  %v = load <2 x i32>, ptr addrspace(1) %v.at, align 4
  %true = trunc i32 %k to i1
  %middle = getelementptr i32, ptr addrspace(1) %in, i64 5
  %before = getelementptr i32, ptr addrspace(1) %middle, i1 %true
  %a = load i32, ptr addrspace(1) %before
  %out.0 = getelementptr i32, ptr addrspace(1) %out, i64 0
  store i32 %a, ptr addrspace(1) %out.0, align 4
  %b = extractelement <2 x i32> %v, i1 %true
  %out.1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %b, ptr addrspace(1) %out.1, align 4
  %false = add i1 %true, %true
  %is.less = icmp slt i1 %true, %false
  switch i1 %is.less, label %end [ i1 true, label %less ]
less:
  br label %end
end:
  %c = phi i32 [ 1, %entry ], [ 2, %less ]
  %out.2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %c, ptr addrspace(1) %out.2, align 4
  ret void
}

; out: e3779b15 78dde6c7 2
