; Here the count is member 1.
target triple = "spir64-unknown-unknown"

%tally = type { i8, i32 }
@votes = external addrspace(1) global %tally

define spir_kernel void @read(ptr addrspace(1) %out) {
entry:
  %at = getelementptr %tally, ptr addrspace(1) @votes, i32 0, i32 1
  %count = load i32, ptr addrspace(1) %at
  store i32 %count, ptr addrspace(1) %out
  ret void
}
