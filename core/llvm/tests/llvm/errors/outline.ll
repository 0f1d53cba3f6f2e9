target datalayout = "e-i32:24" ; error: `i32:24` is not a valid item
@a = global i8 0
@a = global i8 1 ; error: `@a` is defined twice
@b = global ptr addrspace(1) @a ; error: `@a` is in address space 0, not 1
@c = global ptr @d ; error: `@d` is in address space 1, not 0
@d = addrspace(1) global i8 0
@e = global ptr @nothing ; error: `@nothing` is not defined
@f = external global %nothing ; error: the type `%nothing` is not defined
@g = global float 0x3FB999999999999A ; error: `float` cannot hold this number exactly
@h = global float 1 ; error: expected a value of type `float`
@i = global i8 true ; error: expected a value of type `i8`
@j = global [2 x i8] c"abc" ; error: `[2 x i8]` has 2 members, but this constant has 3
@k = global { i8 } { i16 0 } ; error: expected `i8`, found `i16`
@l = global <0 x i8> undef ; error: a vector needs at least one element
@m = global void undef ; error: a value cannot have type `void`
@n = global ptr* null ; error: there is no pointer to `ptr`
@o = global i8 0, align 3 ; error: an alignment is a power of two
@p = global i8 0, comdat ; error: the comdat `$p` is not defined
declare void @q(i8 nounwind) ; error: `nounwind` describes a function
!0 = !{}
!0 = !{} ; error: `!0` is defined twice
; ---
%ring = type { [1 x %link] } ; error: `%ring` contains itself
%link = type { %ring }
; ---
%opaque = type opaque ; error: a constant of type `%opaque` cannot
@a = global %opaque zeroinitializer ; error: a variable with an initializer must be a type with a size
@b = external global <vscale x 1 x i8> ; error: a global variable must be of a fixed size
@c = global i8 trunc (i1 true to i8) ; error: `trunc` cannot turn `i1` into `i8`
@d = global i8 add (i8 1) ; error: `add` cannot take these 1 operands
@e = global ptr getelementptr ({ i8 }, ptr null, i32 0, i32 1) ; error: `{ i8 }` has no field 1
@f = appending global i8 0 ; error: anything but an array cannot have `appending` linkage
@g = alias i8, ptr @g ; error: this alias leads back to itself
@h = alias i8, ptr @b ; error: an alias must point to a definition
@i = global ptr @llvm.trap ; error: an intrinsic can be called, but has no address
@j = global ptr blockaddress(@k, %b) ; error: `blockaddress` takes a defined function
declare void @llvm.trap()
declare internal void @k() ; error: a declaration cannot have `internal` linkage
declare spir_kernel i8 @l() ; error: a kernel's result must be `void`
declare void @m(i32 nonnull) ; error: this `nonnull` cannot describe a value of type `i32`
declare range(i8 0, 2) i32 @n() ; error: this `range` cannot describe
declare i8 @o(ptr sret(i8)) ; error: a function with an `sret` parameter must return `void`
declare void @p() noinline alwaysinline ; error: `noinline` and `alwaysinline` contradict
declare void @q(metadata) ; error: only an intrinsic can take
define void @llvm.r() { ret void } ; error: an intrinsic cannot be defined
; ---
define void @excerpt(ptr %p) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0) ; warning: `@_Z13get_global_idj` and 1 more are not declared
  call void @__spirv_Thing(ptr byval(i32) %p)
  call void @llvm.trap()
  call void @typed_by_hand() ; error: `@typed_by_hand` is not defined
  ret void
}
; ---
declare void @_Z1fv()
define void @whole() {
  call void @_Z5otherv() ; error: `@_Z5otherv` is not defined
  ret void
}
