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

declare void @borrow(ptr captures(none), ptr)

define void @fill(ptr %node, ptr %list) {
  store i32 1, ptr %node
  call void @borrow(ptr %node, ptr %list)
  ret void
}

define void @only_lent(ptr %list, i1 %again) {
entry:
  br label %loop
loop:
  %node = alloca i32
  call void @fill(ptr %node, ptr %list)
  br i1 %again, label %loop, label %done
done:
  ret void
}
