; Constructors run by ascending priority, and destructors by descending priority.
@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 300, ptr @late, ptr null }, { i32, ptr, ptr } { i32 200, ptr @early, ptr null }]
@llvm.global_dtors = appending global [2 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 200, ptr @early, ptr null }, { i32, ptr, ptr } { i32 300, ptr @late, ptr null }]

define internal void @early() {
  ret void
}

define internal void @late() {
  ret void
}
