define i32 @order(i32 %x) {
entry:
  br label %first
second:
  %sum = add i32 %early, 1
  switch i32 %sum, label %end [ i32 1, label %end
                                i32 2, label %end ]
dead:
  %self = add i32 %self, 1
  br label %end
first:
  %early = mul i32 %x, 3
  br label %second
end:
  %result = phi i32 [ %sum, %second ], [ %sum, %second ], [ %sum, %second ], [ %self, %dead ]
  ret i32 %result
}

; Every block follows its dominator, so the order stays.
define void @join_first(i1 %c) {
entry:
  br i1 %c, label %left, label %right
join:
  ret void
left:
  br label %join
right:
  br label %join
}
