; Two typos give two errors, and nothing that uses their results gives a third.
define i32 @f(i32 %a) {
  %b = ad i32 %a, 1 ; error: expected an instruction, found `ad`
  %c = mul i32 %b, %b
  %d = zext i32 %c to i8 ; error: `zext` cannot turn `i32` into `i8`
  ret i32 %d
}
; ---
define i32 @cut_short(i32 %0) {
  %2 = add i32 %0, ; error: this line ends too early
  %3 = add i32 %2, 1
  store i32 %3, ; error: expected a type, found the end of the line
  ret i32 %3
}
; ---
define i32 @one_error_for_many_uses(ptr %p) {
  %a = load float, ptr %p
  %b = add i32 %a, 1 ; error: `%a` has type `float`, but `i32` is expected
  %c = add i32 %a, %missing
  %d = add i32 %absent, %absent ; error: `%absent` is not defined
  ret i32 %absent
}
; ---
define void @used_before_its_definition() {
  br label %loop
loop:
  %i = phi i32 [ 0, %0 ], [ %next, %loop ]
  %next = add i64 1, 1 ; error: `%next` has type `i64`, but is used as `i32`
  br label %loop
}
; ---
define i32 @misnumbered(i32 %0) {
  %4 = add i32 %0, 1
  %3 = add i32 %2, 1 ; error: `%3` is out of order: expected `%5` or higher
  %4 = add i32 %3, 1
  ret i32 %4
}
; ---
define void @blocks(i32 %n) {
  bt label %a ; error: expected an instruction
a:
  switch i32 %n, label %b [
    i64 1, label %b ; error: expected `i32`, found `i64`
    i32 2, label %b
  ]
b:
  %n = add i32 1, 1 ; error: `%n` is defined twice
c: ; error: expected a terminator
  br label %nowhere ; error: the block `%nowhere` is not defined
}
; ---
define void @unclosed() {
  ret void

define void @next() { ; error: expected `}` at the end of the function
  call void @unclosed()
  ret void
}
; ---
define viod @bad_header(i32 %x) { ; error: expected a type, found `viod`
  %y = add i32 %x, 1
  ret void
}
@pointer = global ptr @bad_header
%broken = type { i32 i8 } ; error: expected `,` or `}`
@g = external global %broken
!0 = !{i32 1 ; error: expected `,` or `}`, found the end of the line
!1 = !{!0}
; ---
@quoted = global [1 x i8] c“a” ; error: expected a string, found the character U+201C
source_filename = "open ; error: this string has no closing
; ---
define void @filtered() #0 !dbg !4 { ; warning: the attribute group `#0` and 1 more are not defined
  call void @filtered() #1
  ret void
}
!4 = !{}
; ---
define void @filtered(ptr %p) {
  store i8 0, ptr %p, !tbaa !7 ; warning: the metadata node `!7` and 1 more are not defined
  store i8 0, ptr %p, !dbg !8
  ret void, !dbg !{} ; warning: this `!dbg` is not a `DILocation`
}
; ---
declare void @cut_short(ptr captures( ; error: expected `)`, found the end of the line
declare void @next(ptr)
