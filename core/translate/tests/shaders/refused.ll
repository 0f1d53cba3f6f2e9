define internal void @again() {
  call void @again() ; error: makes `@again` recursive
  ret void
}
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  call void @again()
  ret void
}
; ---
@shared = addrspace(3) global i64 undef
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %local = alloca i32
  store ptr %local, ptr addrspace(3) @shared ; error: escapes to memory
  ret void
}
; ---
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %local = alloca i32
  %address = ptrtoint ptr %local to i64 ; error: cannot become an integer
  ret void
}
; ---
define i32 @peek(i64 %address) {
  %pointer = inttoptr i64 %address to ptr ; error: cannot become a pointer
  %value = load i32, ptr %pointer
  ret i32 %value
}
; ---
define void @stack(i32 %count) {
  %array = alloca i32, i32 %count ; error: size must be a constant
  store i32 0, ptr %array
  ret void
}
; ---
define void @indirect(ptr %function) {
  call void %function() ; error: cannot call through a pointer
  ret void
}
; ---
%Buffer = type target("spirv.VulkanBuffer", [0 x i32], 12, 1)
define i32 @length(i32 %binding) {
  %buffer = call %Buffer @llvm.spv.resource.handlefrombinding(i32 0, i32 %binding, i32 1, i32 0, ptr null) ; error: must be constants
  %length = call i32 @llvm.spv.resource.getdimensions.x(%Buffer %buffer)
  ret i32 %length
}
; ---
%Buffer = type target("spirv.VulkanBuffer", [0 x i32], 12, 1)
define i32 @length(%Buffer %buffer) {
  %length = call i32 @llvm.spv.resource.getdimensions.x(%Buffer %buffer) ; error: does not come from a binding
  ret i32 %length
}
; ---
@input = external addrspace(7) constant { float, i32 }, !spirv.Decorations !{!{i32 30, i32 0}}
define i32 @any_field(i32 %index) {
  %at = getelementptr i32, ptr addrspace(7) @input, i32 %index
  %value = load i32, ptr addrspace(7) %at ; error: no path through `{ float, i32 }`
  ret i32 %value
}
; ---
@output = external addrspace(8) global float ; error: needs a `Location` or a `BuiltIn`
define void @write() {
  store float 1.0, ptr addrspace(8) @output
  ret void
}
; ---
@shared = addrspace(3) global i32 5 ; error: cannot have an initial value
define i32 @read() {
  %value = load i32, ptr addrspace(3) @shared
  ret i32 %value
}
; ---
define spir_kernel void @kernel(ptr addrspace(1) %out) { ; error: address space 1 has no storage class
  store i32 1, ptr addrspace(1) %out
  ret void
}
; ---
define void @main() "hlsl.shader"="compute" { ; error: hlsl.numthreads
  ret void
}
; ---
define void @main() "hlsl.shader"="mesh" { ; error: the stage `mesh`
  ret void
}
