%mixed = type { i1, i24, <6 x i16> }
%flexible = type { i8, [0 x i32] }

@mixed = addrspace(1) global %mixed { i1 true, i24 -2, <6 x i16> splat (i16 5) }
@bits = addrspace(1) global <12 x i1> splat (i1 true)
@wide = addrspace(1) global i128 18446744073709551618
@inside = addrspace(1) global ptr addrspace(1) getelementptr (%mixed, ptr addrspace(1) @mixed, i64 0, i32 2, i32 1)
@unknown_length = external addrspace(3) global [0 x float]

define i24 @fields(ptr byval(%mixed) %m, ptr %f, i64 %i) {
  %flag = alloca i1
  store i1 true, ptr %flag
  %element = getelementptr inbounds %flexible, ptr %f, i64 0, i32 1, i64 %i
  store i32 0, ptr %element
  %field = getelementptr inbounds %mixed, ptr %m, i64 0, i32 1
  %v = load volatile i24, ptr %field, align 4
  ret i24 %v
}
