; Structs of odd integers and vectors, in initialisers, variables and arguments.
target datalayout = "e-i64:64-i128:128"

%odd = type { i1, i17, <5 x i16>, i72, [3 x i1] }

@table = internal addrspace(1) global [2 x %odd] [%odd zeroinitializer,
  %odd { i1 true, i17 -3, <5 x i16> <i16 1, i16 2, i16 3, i16 4, i16 5>, i72 -4611686018427387904, [3 x i1] [i1 false, i1 true, i1 false] }]
@inside = internal addrspace(1) global ptr addrspace(1) getelementptr (%odd, ptr addrspace(1) @table, i64 1, i32 2, i32 3)

define internal spir_func i64 @sum(ptr byval(%odd) %s, i32 %k) {
  %flag.at = getelementptr %odd, ptr %s, i64 0, i32 4, i32 %k
  %flag = load i1, ptr %flag.at
  %short.at = getelementptr %odd, ptr %s, i64 0, i32 1
  %short = load i17, ptr %short.at
  %long.at = getelementptr %odd, ptr %s, i64 0, i32 3
  %long = load i72, ptr %long.at
  %top = ashr i72 %long, 40
  %a = trunc i72 %top to i64
  %b = sext i17 %short to i64
  %sum = add i64 %a, %b
  %r = select i1 %flag, i64 %sum, i64 0
  ret i64 %r
}

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %k.at = getelementptr i32, ptr addrspace(1) %in, i64 0
  %k = load i32, ptr addrspace(1) %k.at, align 4
  %x.at = getelementptr i32, ptr addrspace(1) %in, i64 6
  %x = load i32, ptr addrspace(1) %x.at, align 4
  %copy = alloca %odd
  %second = getelementptr [2 x %odd], ptr addrspace(1) @table, i64 0, i32 %k
  %whole = load %odd, ptr addrspace(1) %second
  %short = trunc i32 %x to i17
  %changed = insertvalue %odd %whole, i17 %short, 1
  store %odd %changed, ptr %copy
  %sum = call spir_func i64 @sum(ptr byval(%odd) %copy, i32 %k)
  %out.0 = getelementptr i32, ptr addrspace(1) %out, i64 0
  store i64 %sum, ptr addrspace(1) %out.0, align 4
  %p = load ptr addrspace(1), ptr addrspace(1) @inside
  %lane = load i16, ptr addrspace(1) %p
  %out.2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i16 %lane, ptr addrspace(1) %out.2, align 4
  %end = getelementptr %odd, ptr addrspace(1) @table, i64 1, i32 4
  %from = ptrtoint ptr addrspace(1) @table to i64
  %to = ptrtoint ptr addrspace(1) %end to i64
  %offset = sub i64 %to, %from
  %out.4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store i64 %offset, ptr addrspace(1) %out.4, align 4
  ret void
}

; out: ffbf1ceb ffffffff 4 0 70
