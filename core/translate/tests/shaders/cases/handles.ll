; Handles pass through a global, a copied struct and an array with a variable index.
; shows: localise-handles promote-memory unused-globals
; out: 0 9
target triple = "spirv-unknown-vulkan1.3-compute"
%Buffer = type target("spirv.VulkanBuffer", [0 x i32], 12, 1)

@pair = internal global { [2 x %Buffer], i32 } poison
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @bind, ptr null }]

define internal void @bind() {
  %out = call %Buffer @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %in = call %Buffer @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  store %Buffer %out, ptr @pair
  store %Buffer %in, ptr getelementptr (i8, ptr @pair, i64 8)
  store i32 9, ptr getelementptr (i8, ptr @pair, i64 16)
  ret void
}

define void @main() #0 {
  %copy = alloca { [2 x %Buffer], i32 }
  %zero = call i32 @llvm.spv.thread.id(i32 0)
  call void @llvm.memcpy(ptr %copy, ptr @pair, i64 20, i1 false)
  %slot = getelementptr %Buffer, ptr %copy, i32 %zero
  %chosen = load %Buffer, ptr %slot
  %field = getelementptr i8, ptr %copy, i64 16
  %value = load i32, ptr %field
  %at = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Buffer %chosen, i32 1)
  store i32 %value, ptr addrspace(11) %at
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
