; Vectors whose lanes do not fill bytes are strings of bits in memory.

@pattern = internal addrspace(1) global <40 x i1> splat (i1 true)

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %a.at = getelementptr i32, ptr addrspace(1) %in, i64 2
  %a = load <8 x i3>, ptr addrspace(1) %a.at, align 4
  %b.at = getelementptr i32, ptr addrspace(1) %in, i64 3
  %b = load <8 x i3>, ptr addrspace(1) %b.at, align 4
  %sum = add <8 x i3> %a, %b
  %out.0 = getelementptr i32, ptr addrspace(1) %out, i64 0
  store <8 x i3> %sum, ptr addrspace(1) %out.0, align 4
  %c.at = getelementptr i32, ptr addrspace(1) %in, i64 4
  %c = load <4 x i24>, ptr addrspace(1) %c.at, align 4
  %d = ashr <4 x i24> %c, splat (i24 5)
  %out.1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store <4 x i24> %d, ptr addrspace(1) %out.1, align 4
  %e.at = getelementptr i32, ptr addrspace(1) %in, i64 7
  %e = load <40 x i1>, ptr addrspace(1) %e.at, align 4
  %f = load <40 x i1>, ptr addrspace(1) @pattern
  %g = xor <40 x i1> %e, %f
  %out.4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store <40 x i1> %g, ptr addrspace(1) %out.4, align 4
  %h = bitcast <40 x i1> %g to <5 x i8>
  %i = call i8 @llvm.vector.reduce.umax(<5 x i8> %h)
  %out.6 = getelementptr i32, ptr addrspace(1) %out, i64 6
  store i8 %i, ptr addrspace(1) %out.6, align 4
  ret void
}

; out: acadfc 7f03bcd8 5b9bff12 1fe68ff b761b516 b6 b7
