define i32 @wide(i128 %x) {
  switch i128 %x, label %other [ i128 18446744073709551616, label %found ]
found:
  ret i32 1
other:
  ret i32 0
}
