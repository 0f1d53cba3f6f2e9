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
; ---
@large = addrspace(1) global <4096 x i512> zeroinitializer ; error: limit of 1048576 bits
; ---
@a0 = addrspace(1) global i32 0
@a1 = alias i8, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @a0, i64 ptrtoint (ptr addrspace(1) @a0 to i64))
@a2 = alias i8, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @a1, i64 ptrtoint (ptr addrspace(1) @a1 to i64))
@a3 = alias i8, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @a2, i64 ptrtoint (ptr addrspace(1) @a2 to i64))
@a4 = alias i8, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @a3, i64 ptrtoint (ptr addrspace(1) @a3 to i64))
@a5 = alias i8, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @a4, i64 ptrtoint (ptr addrspace(1) @a4 to i64))
@a6 = alias i8, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @a5, i64 ptrtoint (ptr addrspace(1) @a5 to i64))
@a7 = alias i8, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @a6, i64 ptrtoint (ptr addrspace(1) @a6 to i64)) ; error: limit of 256 constants
@use = addrspace(1) global ptr addrspace(1) @a7
