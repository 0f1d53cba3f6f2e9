@g = addrspace(1) global [4 x i32] zeroinitializer

define i64 @uses(i1 %c, ptr %out) {
entry:
  store { i32, ptr addrspace(1) } { i32 1, ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @g, i64 1) }, ptr %out
  br i1 %c, label %other, label %end
other:
  store i32 2, ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @g, i64 1)
  br label %end
end:
  %r = phi i64 [ add (i64 ptrtoint (ptr addrspace(1) @g to i64), i64 4), %entry ], [ 0, %other ]
  ret i64 %r
}
