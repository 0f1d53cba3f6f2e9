define ptr @numbers(i1 %a, i1 %b, float %x, ptr %p) {
  %sum = add i1 %a, %b
  %less = icmp slt i1 %sum, %b
  %converted = fptosi float %x to i1
  %product = mul i1 %less, %converted
  %before = getelementptr i32, ptr %p, i1 %product
  ret ptr %before
}
