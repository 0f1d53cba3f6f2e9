define void @wide(ptr %p) {
  %a = load i32769, ptr %p ; error: limit of 32768 bits
  ret void
}
; ---
@long = addrspace(1) global { <4097 x i8> } zeroinitializer ; error: limit of 4096 lanes
; ---
define void @scalable(ptr %p) {
  store <vscale x 4 x i32> zeroinitializer, ptr %p ; error: scalable vector
  ret void
}
; ---
define void @many_parts(ptr %p) {
  %a = load [300 x [300 x i1]], ptr %p ; error: limit of 65536 parts
  ret void
}
