define i128 @twice(i128 %a, i128 %b) {
  %quotient = udiv i128 %a, %b
  %remainder = urem i128 %quotient, %b
  ret i128 %remainder
}
