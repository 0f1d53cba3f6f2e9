; Built with a header in which a timestamp has 32 bits.
target triple = "spir64-unknown-unknown"

%event = type { i32, i32 }
@last = external addrspace(1) global %event

define spir_kernel void @when(ptr addrspace(1) %out) {
entry:
  %at = getelementptr %event, ptr addrspace(1) @last, i32 0, i32 1
  %time = load i32, ptr addrspace(1) %at
  store i32 %time, ptr addrspace(1) %out
  ret void
}
