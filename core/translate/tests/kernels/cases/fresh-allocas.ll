; Each round gets memory of its own, as the callee keeps its address.
; extensions: +SPV_INTEL_variable_length_array
define void @keep(ptr %node, ptr %list) {
  store ptr %node, ptr %list
  ret void
}

define void @collect(ptr %list, i1 %again) {
entry:
  br label %loop
loop:
  %node = alloca i32
  call void @keep(ptr %node, ptr %list)
  br i1 %again, label %loop, label %done
done:
  ret void
}
