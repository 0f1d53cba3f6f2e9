; A cycle with two entries.
; shows: single-entry-loops
; out: 50
target triple = "spirv-unknown-vulkan1.3-compute"
%Buffer = type target("spirv.VulkanBuffer", [0 x i32], 12, 1)

define void @main() #0 {
entry:
  %zero = call i32 @llvm.spv.thread.id(i32 0)
  %odd = icmp ne i32 %zero, 0
  br i1 %odd, label %double, label %add
add:
  %a = phi i32 [1, %entry], [%doubled, %double]
  %added = add i32 %a, 3
  br label %double
double:
  %d = phi i32 [1, %entry], [%added, %add]
  %doubled = shl i32 %d, 1
  %small = icmp ult i32 %doubled, 40
  br i1 %small, label %add, label %exit
exit:
  call void @put(i32 0, i32 %doubled)
  ret void
}

define internal void @put(i32 %index, i32 %value) {
  %out = call %Buffer @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %at = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Buffer %out, i32 %index)
  store i32 %value, ptr addrspace(11) %at
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
