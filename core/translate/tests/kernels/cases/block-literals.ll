; A literal has its variable's size and alignment. Any other pointer's are read from its header,
; whatever type it seems to point to.
declare i32 @__get_kernel_work_group_size_impl(ptr addrspace(4), ptr addrspace(4))

define spir_kernel void @invoke(ptr addrspace(4) %literal) {
  ret void
}

define void @query(ptr addrspace(4) %given) {
  %literal = alloca <{ i32, i32, [56 x i8], i32 }>, align 64
  %generic = addrspacecast ptr %literal to ptr addrspace(4)
  %known = call i32 @__get_kernel_work_group_size_impl(ptr addrspace(4) addrspacecast (ptr @invoke to ptr addrspace(4)), ptr addrspace(4) %generic)
  %header = getelementptr { i32, i32 }, ptr addrspace(4) %given, i32 0, i32 1
  %read = call i32 @__get_kernel_work_group_size_impl(ptr addrspace(4) addrspacecast (ptr @invoke to ptr addrspace(4)), ptr addrspace(4) %given)
  ret void
}
