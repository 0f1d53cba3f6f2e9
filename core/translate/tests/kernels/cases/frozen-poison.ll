; An overflow or a NaN that is frozen is a number like any other, so nothing rules it out.
define i32 @frozen(i32 %x, float %y) {
  %product = fmul nnan ninf nsz float %y, %y
  %sum = add nsw nuw i32 %x, 1
  %frozen = freeze i32 %sum
  ret i32 %frozen
}
