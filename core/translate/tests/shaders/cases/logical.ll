; Offsets become paths where their range is known. Otherwise the object becomes words.
; shows: logical-pointers
; out: 1065353216 63 4
target triple = "spirv-unknown-vulkan1.3-compute"
%Buffer = type target("spirv.VulkanBuffer", [0 x i32], 12, 1)

%Cell = type { float, [4 x i32], <2 x i32> }
@grid = private addrspace(10) constant [2 x [2 x i32]] [[2 x i32] [i32 1, i32 2], [2 x i32] [i32 3, i32 4]]

define void @main() #0 {
  %cells = alloca [3 x %Cell]
  %zero = call i32 @llvm.spv.thread.id(i32 0)
  %three = add i32 %zero, 3
  %bounded = and i32 %three, 3
  %cell = getelementptr %Cell, ptr %cells, i32 %zero
  %array = getelementptr i8, ptr %cell, i64 4
  %element = getelementptr i32, ptr %array, i32 %bounded
  store float 1.0, ptr %element
  %direct = getelementptr i8, ptr %cells, i64 16
  %bits = load i32, ptr %direct
  call void @put(i32 0, i32 %bits)
  %top = getelementptr i8, ptr %cells, i64 19
  %byte = load i8, ptr %top
  %exponent = zext i8 %byte to i32
  call void @put(i32 1, i32 %exponent)
  %flat = getelementptr i32, ptr addrspace(10) @grid, i32 %three
  %last = load i32, ptr addrspace(10) %flat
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
