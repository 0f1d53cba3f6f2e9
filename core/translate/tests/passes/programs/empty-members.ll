; Arrays of length zero as values, as members and as open ends.

%tagged = type { i8, [0 x i64], i32, [2 x [0 x i1]] }

define internal spir_func %tagged @make(i32 %x) {
  %r = insertvalue %tagged zeroinitializer, i32 %x, 2
  ret %tagged %r
}

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %k.at = getelementptr i32, ptr addrspace(1) %in, i64 0
  %k = load i32, ptr addrspace(1) %k.at, align 4
  %x.at = getelementptr i32, ptr addrspace(1) %in, i64 2
  %x = load i32, ptr addrspace(1) %x.at, align 4
  %slot = alloca %tagged
  %made = call spir_func %tagged @make(i32 %x)
  store %tagged %made, ptr %slot
  %value.at = getelementptr %tagged, ptr %slot, i64 0, i32 2
  %value = load i32, ptr %value.at
  %out.0 = getelementptr i32, ptr addrspace(1) %out, i64 0
  store i32 %value, ptr addrspace(1) %out.0, align 4
  %element = getelementptr { i8, [0 x i64] }, ptr addrspace(1) %in, i64 0, i32 1, i32 %k
  %a = load i64, ptr addrspace(1) %element, align 4
  %out.2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i64 %a, ptr addrspace(1) %out.2, align 4
  %row = getelementptr [0 x [3 x i24]], ptr addrspace(1) %in, i64 7, i32 %k, i32 2
  %b = load i24, ptr addrspace(1) %row
  %out.4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store i24 %b, ptr addrspace(1) %out.4, align 4
  ret void
}

; out: 78dde6c7 0 e3779b15 736ae24f 6ae24f
