; A pointer that walks an array, and one that leads into either of two objects.
; shows: pointer-choices
; out: 0 4321
target triple = "spirv-unknown-vulkan1.3-compute"
%Buffer = type target("spirv.VulkanBuffer", [0 x i32], 12, 1)

@table = private addrspace(10) constant [4 x i32] [i32 1, i32 20, i32 300, i32 4000]

define void @main() #0 {
entry:
  %zero = call i32 @llvm.spv.thread.id(i32 0)
  br label %loop
loop:
  %cursor = phi ptr addrspace(10) [@table, %entry], [%next, %loop]
  %sum = phi i32 [0, %entry], [%more, %loop]
  %item = load i32, ptr addrspace(10) %cursor
  %more = add i32 %sum, %item
  %next = getelementptr i8, ptr addrspace(10) %cursor, i64 4
  %done = icmp eq ptr addrspace(10) %next, getelementptr (i8, ptr addrspace(10) @table, i64 16)
  br i1 %done, label %exit, label %loop
exit:
  %out = call %Buffer @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %in = call %Buffer @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %first = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Buffer %out, i32 1)
  %second = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Buffer %in, i32 5)
  %is_first = icmp eq i32 %zero, 0
  %at = select i1 %is_first, ptr addrspace(11) %first, ptr addrspace(11) %second
  store i32 %more, ptr addrspace(11) %at
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
