declare signext i24 @imported(i24 signext, i32 signext)

define spir_kernel void @narrow(i24 %a, ptr addrspace(1) %out) {
  %sum = add nsw i24 %a, -1
  %quotient = sdiv i24 %sum, 3
  %called = call signext i24 @imported(i24 signext %quotient, i32 signext 1)
  %word = sext i24 %called to i32
  store i32 %word, ptr addrspace(1) %out
  ret void
}

define i64 @high_product(i64 %a, i64 %b) {
  %x = zext i64 %a to i128
  %y = zext i64 %b to i128
  %product = mul i128 %x, %y
  %shifted = lshr i128 %product, 64
  %high = trunc i128 %shifted to i64
  ret i64 %high
}

define i1 @wide(i96 %a, i96 %b) {
  %sum = add i96 %a, %b
  %less = icmp slt i96 %sum, %a
  ret i1 %less
}
