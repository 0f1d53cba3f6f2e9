define i8 @mask_to_integer(<4 x i1> %mask) {
  %bits = bitcast <4 x i1> %mask to i4
  %byte = zext i4 %bits to i8
  ret i8 %byte
}

define <2 x i64> @through_wide(<2 x double> %v) {
  %whole = bitcast <2 x double> %v to i128
  %parts = bitcast i128 %whole to <2 x i64>
  ret <2 x i64> %parts
}
