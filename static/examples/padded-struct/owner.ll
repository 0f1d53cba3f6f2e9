; Clang 20 spells out an initialiser's padding, so here the count is member 2.
target triple = "spir64-unknown-unknown"

%padded = type { i8, [3 x i8], i32 }
@votes = addrspace(1) global %padded { i8 1, [3 x i8] zeroinitializer, i32 500 }

define spir_kernel void @reset() {
entry:
  %at = getelementptr %padded, ptr addrspace(1) @votes, i32 0, i32 2
  store i32 0, ptr addrspace(1) %at
  ret void
}
