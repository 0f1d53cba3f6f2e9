; As on NVPTX, a `ptr` is a kernel's buffer, local memory and private memory.

@shared = internal addrspace(3) global i32 undef

define internal void @copy(ptr %to, ptr %from) {
  %word = load i32, ptr %from
  store i32 %word, ptr %to
  ret void
}

define ptx_kernel void @test(ptr %out, ptr %in) {
  %own = alloca i32
  %second = getelementptr i32, ptr %in, i64 1
  call void @copy(ptr addrspacecast (ptr addrspace(3) @shared to ptr), ptr %second)
  call void @copy(ptr %own, ptr addrspacecast (ptr addrspace(3) @shared to ptr))
  call void @copy(ptr %out, ptr %own)
  ret void
}
