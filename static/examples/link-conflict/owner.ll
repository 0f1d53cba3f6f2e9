; Built with a header in which a timestamp has 64 bits.
target triple = "spir64-unknown-unknown"

%event = type { i32, i64 }
@last = addrspace(1) global %event zeroinitializer
