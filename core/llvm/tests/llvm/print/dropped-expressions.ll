; LLVM 14 printed these. Later versions have them only as instructions.
@g = global i32 0
@product = global i64 udiv exact (i64 ptrtoint (i32* @g to i64), i64 zext (i32 ptrtoint (i32* @g to i32) to i64))
@choice = global float select (i1 icmp eq (i32* @g, i32* inttoptr (i64 8 to i32*)), float 1.0, float fneg (float sitofp (i32 ptrtoint (i32* @g to i32) to float)))
@member = global i32 extractvalue ({ i32, i1 } { i32 1, i1 false }, 0)
@slot = global i32* getelementptr ({ [1 x i32] }, { [1 x i32] }* null, i32 0, inrange i32 0, i32 0)
