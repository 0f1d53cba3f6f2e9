target triple = "spir64-unknown-unknown"

define spir_func i32 @_Z5twicei(i32 %value) {
  %sum = add i32 %value, %value
  ret i32 %sum
}
