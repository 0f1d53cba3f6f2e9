target triple = "spir64-unknown-unknown"

define internal spir_func { i32, i1 } @checked_add(i32 %a, i32 %b) {
entry:
  %pair = call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %a, i32 %b)
  ret { i32, i1 } %pair
}

define spir_kernel void @add_or_zero(ptr addrspace(1) %out, i32 %a, i32 %b) {
entry:
  %pair = call spir_func { i32, i1 } @checked_add(i32 %a, i32 %b)
  %sum = extractvalue { i32, i1 } %pair, 0
  %overflowed = extractvalue { i32, i1 } %pair, 1
  %result = select i1 %overflowed, i32 0, i32 %sum
  store i32 %result, ptr addrspace(1) %out
  ret void
}

declare { i32, i1 } @llvm.sadd.with.overflow.i32(i32, i32)
