; Atomics on private memory are plain accesses, a float atomic works on a buffer of integers, and
; one invocation needs no ordering.
; shows: shader-atomics spirv
; out: 1069547521 4 7
target triple = "spirv-unknown-vulkan1.3-compute"
%Buffer = type target("spirv.VulkanBuffer", [0 x i32], 12, 1)
@count = internal addrspace(10) global i32 4

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %buffer = call %Buffer @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %out = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Buffer %buffer, i32 0)
  %old = atomicrmw add ptr addrspace(10) @count, i32 3 seq_cst
  %outcome = cmpxchg ptr addrspace(10) @count, i32 0, i32 1 seq_cst seq_cst
  %found = extractvalue { i32, i1 } %outcome, 0
  %sum = atomicrmw fadd ptr addrspace(11) %out, float 1.5 monotonic
  fence syncscope("singlethread") seq_cst
  %own = atomicrmw add ptr addrspace(11) %out, i32 1 syncscope("singlethread") acq_rel
  %out.1 = getelementptr i32, ptr addrspace(11) %out, i32 1
  store i32 %old, ptr addrspace(11) %out.1
  %out.2 = getelementptr i32, ptr addrspace(11) %out, i32 2
  store i32 %found, ptr addrspace(11) %out.2
  ret void
}
