; Only functions that pass pointers are inlined. A `byval` argument is a copy.
; shows: inline promote-memory
; out: 1 2 12
target triple = "spirv-unknown-vulkan1.3-compute"
%Buffer = type target("spirv.VulkanBuffer", [0 x i32], 12, 1)

define internal i32 @bump(ptr %counter, ptr byval(i32) %copy) {
entry:
  %old = load i32, ptr %counter
  store i32 0, ptr %copy
  %small = icmp ult i32 %old, 10
  br i1 %small, label %grow, label %stop
grow:
  %new = add i32 %old, 5
  store i32 %new, ptr %counter
  ret i32 1
stop:
  ret i32 2
}

define internal void @unused() {
  ret void
}

define void @main() #0 {
  %counter = alloca i32
  store i32 7, ptr %counter
  %first = call i32 @bump(ptr %counter, ptr byval(i32) %counter)
  %second = call i32 @bump(ptr %counter, ptr byval(i32) %counter)
  %last = load i32, ptr %counter
  call void @put(i32 0, i32 %first)
  call void @put(i32 1, i32 %second)
  call void @put(i32 2, i32 %last)
  ret void
}

define internal void @put(i32 %index, i32 %value) {
  %out = call %Buffer @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %at = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Buffer %out, i32 %index)
  store i32 %value, ptr addrspace(11) %at
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
