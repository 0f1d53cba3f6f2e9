define i32 @in_a_loop(i1 %again) {
entry:
  br label %loop
loop:
  %scratch = alloca i32, i32 4
  store i32 1, ptr %scratch
  %v = load i32, ptr %scratch
  br i1 %again, label %loop, label %done
done:
  ret i32 %v
}
