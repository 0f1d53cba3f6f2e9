; The guard of a `static` local, `Load` with a status, and intrinsics that take pointers.
; shows: runtime-calls pointer-intrinsics
; out: 0 1 0 1 1 8
target triple = "spirv-unknown-vulkan1.3-compute"
%Buffer = type target("spirv.VulkanBuffer", [0 x i32], 12, 1)
@guard = internal addrspace(10) global i64 0
declare i32 @__cxa_guard_acquire(ptr addrspace(10))
declare void @__cxa_guard_release(ptr addrspace(10))
declare { i32, i1 } @llvm.dx.resource.load.rawbuffer.i32(%Buffer, i32, i32)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %buffer = call %Buffer @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %out = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Buffer %buffer, i32 0)
  %stack = call ptr @llvm.stacksave()
  %first = call i32 @__cxa_guard_acquire(ptr addrspace(10) @guard)
  call void @__cxa_guard_release(ptr addrspace(10) @guard)
  %second = call i32 @__cxa_guard_acquire(ptr addrspace(10) @guard)
  %out.1 = getelementptr i32, ptr addrspace(11) %out, i32 1
  store i32 %first, ptr addrspace(11) %out.1
  %out.2 = getelementptr i32, ptr addrspace(11) %out, i32 2
  store i32 %second, ptr addrspace(11) %out.2
  %pair = call { i32, i1 } @llvm.dx.resource.load.rawbuffer.i32(%Buffer %buffer, i32 1, i32 0)
  %loaded = extractvalue { i32, i1 } %pair, 0
  %is.mapped = extractvalue { i32, i1 } %pair, 1
  %status = zext i1 %is.mapped to i32
  %out.3 = getelementptr i32, ptr addrspace(11) %out, i32 3
  store i32 %loaded, ptr addrspace(11) %out.3
  %out.4 = getelementptr i32, ptr addrspace(11) %out, i32 4
  store i32 %status, ptr addrspace(11) %out.4
  %lanes = call <2 x i32> @llvm.masked.load(ptr addrspace(11) align 4 %out.4, <2 x i1> <i1 true, i1 false>, <2 x i32> splat (i32 7))
  %total = call i32 @llvm.vector.reduce.add(<2 x i32> %lanes)
  %out.5 = getelementptr i32, ptr addrspace(11) %out, i32 5
  store i32 %total, ptr addrspace(11) %out.5
  call void @llvm.stackrestore(ptr %stack)
  ret void
}
