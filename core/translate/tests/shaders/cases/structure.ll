; A case that falls through, a break out of two loops, and hints.
; shows: structured-control-flow
; out: 2 1 2
target triple = "spirv-unknown-vulkan1.3-compute"
%Buffer = type target("spirv.VulkanBuffer", [0 x i32], 12, 1)

define void @main() #0 {
entry:
  br label %outer
outer:
  %i = phi i32 [0, %entry], [%next_i, %outer_latch]
  br label %inner
inner:
  %j = phi i32 [0, %outer], [%next_j, %inner_latch]
  %sum = add i32 %i, %j
  switch i32 %sum, label %inner_latch [i32 1, label %one i32 2, label %two i32 4, label %exit], !hlsl.controlflow.hint !2
one:
  call void @put(i32 1, i32 %i)
  br label %two
two:
  call void @put(i32 2, i32 %sum)
  br label %inner_latch
inner_latch:
  %next_j = add i32 %j, 1
  %more = icmp ult i32 %next_j, 3
  br i1 %more, label %inner, label %outer_latch, !llvm.loop !0
outer_latch:
  %next_i = add i32 %i, 1
  br label %outer
exit:
  call void @put(i32 0, i32 %j)
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.count", i32 3}
!2 = !{!"hlsl.controlflow.hint", i32 1}

define internal void @put(i32 %index, i32 %value) {
  %out = call %Buffer @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %at = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Buffer %out, i32 %index)
  store i32 %value, ptr addrspace(11) %at
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
