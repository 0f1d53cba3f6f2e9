; Vectors of pointers in memory, in phis, and cast to and from integers.

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %k.at = getelementptr i32, ptr addrspace(1) %in, i64 0
  %k = load i32, ptr addrspace(1) %k.at, align 4
  %slot = alloca <3 x ptr addrspace(1)>
  %fields = getelementptr { i1, i32 }, ptr addrspace(1) %in, <3 x i8> <i8 1, i8 5, i8 2>, <3 x i32> splat (i32 1)
  %is.one = icmp eq i32 %k, 1
  br i1 %is.one, label %moved, label %join
moved:
  %addresses = ptrtoint <3 x ptr addrspace(1)> %fields to <3 x i128>
  %later = add <3 x i128> %addresses, splat (i128 4)
  %others = inttoptr <3 x i128> %later to <3 x ptr addrspace(1)>
  br label %join
join:
  %chosen = phi <3 x ptr addrspace(1)> [ %fields, %entry ], [ %others, %moved ]
  store <3 x ptr addrspace(1)> %chosen, ptr %slot
  %again = load <3 x ptr addrspace(1)>, ptr %slot
  %index = trunc i32 %k to i2
  %p = extractelement <3 x ptr addrspace(1)> %again, i2 %index
  %v = load i32, ptr addrspace(1) %p
  %out.0 = getelementptr i32, ptr addrspace(1) %out, i64 0
  store i32 %v, ptr addrspace(1) %out.0, align 4
  %patched = insertelement <3 x ptr addrspace(1)> %again, ptr addrspace(1) %in, i32 %k
  %is.after = icmp ugt <3 x ptr addrspace(1)> %patched, %fields
  %words = zext <3 x i1> %is.after to <3 x i32>
  %out.1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store <3 x i32> %words, ptr addrspace(1) %out.1, align 4
  ret void
}

; out: ff34739d 1 0 1
