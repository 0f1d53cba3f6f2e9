; Aliases of variables, of their elements and of functions.

@table = internal addrspace(1) global [4 x i32] [i32 10, i32 20, i32 30, i32 40]
@last = internal alias i32, ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @third, i64 1)
@third = internal alias i32, ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @table, i64 2)
@pointer = internal addrspace(1) global ptr addrspace(1) @last
@exported = alias i32 (i32), ptr @triple
@hidden = internal alias i32 (i32), ptr @exported

define internal spir_func i32 @triple(i32 %x) {
  %r = mul i32 %x, 3
  ret i32 %r
}

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x.at = getelementptr i32, ptr addrspace(1) %in, i64 3
  %x = load i32, ptr addrspace(1) %x.at, align 4
  %a = load i32, ptr addrspace(1) @third
  %out.0 = getelementptr i32, ptr addrspace(1) %out, i64 0
  store i32 %a, ptr addrspace(1) %out.0, align 4
  store i32 %x, ptr addrspace(1) @last
  %p = load ptr addrspace(1), ptr addrspace(1) @pointer
  %b = load i32, ptr addrspace(1) %p
  %out.1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %b, ptr addrspace(1) %out.1, align 4
  %c = call spir_func i32 @exported(i32 %x)
  %d = call spir_func i32 @hidden(i32 %c)
  %out.2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %d, ptr addrspace(1) %out.2, align 4
  ret void
}

; out: 1e 8ff3473d f8d8125
