; Intrinsics that take several instructions, for a version without integer dot products.
; shows: spirv
; out: 32 2 -1 40 3 40 3 -1 -1 -1 7 107 875 1 1 0
target triple = "spirv-unknown-vulkan1.1-compute"
%Buffer = type target("spirv.VulkanBuffer", [0 x i32], 12, 1)

define void @main() #0 {
  %v0 = call i32 @llvm.spv.firstbituhigh(i64 4294967296)
  call void @put(i32 0, i32 %v0)
  %v1 = call i32 @llvm.spv.firstbituhigh(i64 5)
  call void @put(i32 1, i32 %v1)
  %v2 = call i32 @llvm.spv.firstbituhigh(i64 0)
  call void @put(i32 2, i32 %v2)
  %v3 = call i32 @llvm.spv.firstbitshigh(i64 -1099511627777)
  call void @put(i32 3, i32 %v3)
  %v4 = call i32 @llvm.spv.firstbitshigh(i16 -9)
  call void @put(i32 4, i32 %v4)
  %v5 = call i32 @llvm.spv.firstbitlow(i64 1099511627776)
  call void @put(i32 5, i32 %v5)
  %v6 = call i32 @llvm.spv.firstbitlow(i64 1099511627784)
  call void @put(i32 6, i32 %v6)
  %v7 = call i32 @llvm.spv.firstbitlow(i64 0)
  call void @put(i32 7, i32 %v7)
  %v8 = call i32 @llvm.spv.sign(double -2.5)
  call void @put(i32 8, i32 %v8)
  %v9 = call i32 @llvm.spv.sign(i64 -7)
  call void @put(i32 9, i32 %v9)
  %v10 = call i32 @llvm.spv.sdot(<2 x i32> <i32 -2, i32 3>, <2 x i32> <i32 4, i32 5>)
  call void @put(i32 10, i32 %v10)
  %v11 = call i32 @llvm.spv.dot4add.i8packed(i32 100, i32 767, i32 1283)
  call void @put(i32 11, i32 %v11)
  %v12 = call i32 @llvm.spv.dot4add.u8packed(i32 100, i32 767, i32 1283)
  call void @put(i32 12, i32 %v12)
  %v13 = call i32 @llvm.spv.workgroup.size(i32 1)
  call void @put(i32 13, i32 %v13)
  %v14 = call i32 @llvm.spv.global.size(i32 0)
  call void @put(i32 14, i32 %v14)
  %v15 = call i32 @llvm.spv.flattened.thread.id.in.group()
  call void @put(i32 15, i32 %v15)
  ret void
}

define internal void @put(i32 %index, i32 %value) {
  %out = call %Buffer @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %at = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Buffer %out, i32 %index)
  store i32 %value, ptr addrspace(11) %at
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
