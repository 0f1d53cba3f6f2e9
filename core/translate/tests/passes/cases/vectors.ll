define <2 x i32> @five_lanes(<5 x i32> %a, i32 %i) {
  %sum = add nsw <5 x i32> %a, splat (i32 1)
  %lane = extractelement <5 x i32> %sum, i32 %i
  %pair = shufflevector <5 x i32> %sum, <5 x i32> poison, <2 x i32> <i32 4, i32 poison>
  %result = insertelement <2 x i32> %pair, i32 %lane, i32 1
  ret <2 x i32> %result
}

define <2 x i1> @pointers(ptr %base, <2 x i64> %offsets) {
  %addresses = getelementptr i32, ptr %base, <2 x i64> %offsets
  %null = icmp eq <2 x ptr> %addresses, zeroinitializer
  ret <2 x i1> %null
}
