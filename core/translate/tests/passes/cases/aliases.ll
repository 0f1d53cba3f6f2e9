@table = addrspace(1) global [4 x i32] zeroinitializer
@outer = internal alias i32, ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @inner, i64 1)
@inner = internal alias i32, ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @table, i64 2)
@pointer = addrspace(1) global ptr addrspace(1) @outer
@hidden = internal addrspace(1) global i32 7
@visible = alias i32, ptr addrspace(1) @hidden
@exported = alias i32 (i32), ptr @local
@local = internal alias i32 (i32), ptr @read

define spir_func i32 @read(i32 %x) {
  %v = load i32, ptr addrspace(1) @inner
  ret i32 %v
}

define spir_func i32 @caller() {
  %v = call spir_func i32 @local(i32 1)
  ret i32 %v
}
