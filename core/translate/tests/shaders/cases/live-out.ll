; The first loop's result is a temporary, so it is left at its top. The second's is a loop variable.
; shows: structured-control-flow
; out: 14
target triple = "spirv-unknown-vulkan1.3-compute"
%Buffer = type target("spirv.VulkanBuffer", [0 x i32], 12, 1)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  br label %first
first:
  %i = phi i32 [0, %entry], [%next, %first]
  %triple = mul i32 %i, 3
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 3
  br i1 %again, label %first, label %second
second:
  %sum = phi i32 [%triple, %first], [%more, %second]
  %more = add i32 %sum, 4
  %small = icmp ult i32 %more, 12
  br i1 %small, label %second, label %exit
exit:
  %out = call %Buffer @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %at = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Buffer %out, i32 0)
  store i32 %more, ptr addrspace(11) %at
  ret void
}
