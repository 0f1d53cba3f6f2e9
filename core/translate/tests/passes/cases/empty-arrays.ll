define { i32, [0 x i64] } @wrap(i32 %x) {
  %s = insertvalue { i32, [0 x i64] } poison, i32 %x, 0
  ret { i32, [0 x i64] } %s
}
