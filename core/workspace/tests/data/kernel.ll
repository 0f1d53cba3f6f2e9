; Größe 🦀: a kernel that needs library.ll
target triple = "spir64-unknown-unknown"

%struct.pair = type { i8, i32 }

declare spir_func i32 @_Z5twicei(i32)

define spir_kernel void @test(ptr addrspace(1) %out, i32 %count) {
entry:
  %is.zero = icmp eq i32 %count, 0
  br i1 %is.zero, label %done, label %work
work:
  %doubled = call spir_func i32 @_Z5twicei(i32 %count)
  %wide = zext i32 %doubled to i64
  %field = getelementptr %struct.pair, ptr addrspace(1) %out, i64 %wide, i32 1
  store i32 %doubled, ptr addrspace(1) %field, align 4
  br label %done
done:
  ret void
}

define spir_func i32 @other(i32 %count) { ret i32 %count }
