define bfloat @sum(bfloat %a) {
  %sum = fadd bfloat %a, 1.0
  ret bfloat %sum
}

define fp128 @carried(fp128 %a) {
  %negated = fneg fp128 %a
  ret fp128 %negated
}
