; Pipes and device-side enqueue, as clang 22 calls them.
target triple = "spir64"

%struct.ndrange_t = type { i32, [3 x i64], [3 x i64], [3 x i64] }

define spir_kernel void @k(target("spirv.Pipe", 0) %0, target("spirv.Pipe", 1) %1, ptr addrspace(1) align 4 %2) {
  %4 = alloca target("spirv.DeviceEvent"), align 8
  %5 = alloca [2 x i64], align 8
  %6 = alloca %struct.ndrange_t, align 8
  %7 = alloca <{ i32, i32, ptr addrspace(4), ptr addrspace(1) }>, align 8
  %8 = alloca [1 x i64], align 8
  call void @llvm.lifetime.start.p0(ptr nonnull %6)
  call void @llvm.lifetime.start.p0(ptr nonnull %7)
  %9 = tail call spir_func target("spirv.ReserveId") @__work_group_reserve_read_pipe(target("spirv.Pipe", 0) %0, i32 2, i32 4, i32 4)
  %10 = tail call spir_func zeroext i1 @_Z19is_valid_reserve_id13ocl_reserveid(target("spirv.ReserveId") %9)
  br i1 %10, label %11, label %14

11:
  %12 = addrspacecast ptr addrspace(1) %2 to ptr addrspace(4)
  %13 = tail call spir_func i32 @__read_pipe_4(target("spirv.Pipe", 0) %0, target("spirv.ReserveId") %9, i32 1, ptr addrspace(4) %12, i32 4, i32 4)
  tail call spir_func void @__work_group_commit_read_pipe(target("spirv.Pipe", 0) %0, target("spirv.ReserveId") %9, i32 4, i32 4)
  br label %14

14:
  %15 = addrspacecast ptr addrspace(1) %2 to ptr addrspace(4)
  %16 = tail call spir_func i32 @__write_pipe_2(target("spirv.Pipe", 1) %1, ptr addrspace(4) %15, i32 4, i32 4)
  call void @llvm.lifetime.start.p0(ptr nonnull %4)
  call void @llvm.lifetime.start.p0(ptr nonnull %5)
  %17 = tail call spir_func i32 @__get_pipe_num_packets_wo(target("spirv.Pipe", 1) %1, i32 4, i32 4)
  %18 = zext i32 %17 to i64
  store i64 %18, ptr %5, align 8
  %19 = getelementptr inbounds nuw i8, ptr %5, i64 8
  store i64 4, ptr %19, align 8
  %20 = tail call spir_func target("spirv.Queue") @_Z17get_default_queuev()
  call spir_func void @_Z10ndrange_2DPKm(ptr dead_on_unwind nonnull writable sret(%struct.ndrange_t) align 8 %6, ptr nonnull %5)
  %21 = addrspacecast ptr %4 to ptr addrspace(4)
  store i32 24, ptr %7, align 8
  %22 = getelementptr inbounds nuw i8, ptr %7, i64 4
  store i32 8, ptr %22, align 4
  %23 = getelementptr inbounds nuw i8, ptr %7, i64 8
  store ptr addrspace(4) addrspacecast (ptr @__k_block_invoke to ptr addrspace(4)), ptr %23, align 8
  %24 = getelementptr inbounds nuw i8, ptr %7, i64 16
  store ptr addrspace(1) %2, ptr %24, align 8
  %25 = addrspacecast ptr %7 to ptr addrspace(4)
  call void @llvm.lifetime.start.p0(ptr nonnull %8)
  store i64 64, ptr %8, align 8
  %26 = call spir_func i32 @__enqueue_kernel_events_varargs(target("spirv.Queue") %20, i32 0, ptr nonnull %6, i32 0, ptr addrspace(4) null, ptr addrspace(4) %21, ptr addrspace(4) addrspacecast (ptr @__k_block_invoke_kernel to ptr addrspace(4)), ptr addrspace(4) %25, i32 1, ptr nonnull %8)
  call void @llvm.lifetime.end.p0(ptr nonnull %8)
  %27 = load target("spirv.DeviceEvent"), ptr %4, align 8
  call spir_func void @_Z13release_event12ocl_clkevent(target("spirv.DeviceEvent") %27)
  call void @llvm.lifetime.end.p0(ptr nonnull %5)
  call void @llvm.lifetime.end.p0(ptr nonnull %4)
  call void @llvm.lifetime.end.p0(ptr nonnull %6)
  call void @llvm.lifetime.end.p0(ptr nonnull %7)
  ret void
}

define spir_func void @__clang_ocl_kern_imp_k(target("spirv.Pipe", 0) %0, target("spirv.Pipe", 1) %1, ptr addrspace(1) align 4 %2) {
  %4 = alloca target("spirv.DeviceEvent"), align 8
  %5 = alloca [2 x i64], align 8
  %6 = alloca %struct.ndrange_t, align 8
  %7 = alloca <{ i32, i32, ptr addrspace(4), ptr addrspace(1) }>, align 8
  %8 = alloca [1 x i64], align 8
  %9 = tail call spir_func target("spirv.ReserveId") @__work_group_reserve_read_pipe(target("spirv.Pipe", 0) %0, i32 2, i32 4, i32 4)
  %10 = tail call spir_func zeroext i1 @_Z19is_valid_reserve_id13ocl_reserveid(target("spirv.ReserveId") %9)
  br i1 %10, label %11, label %14

11:
  %12 = addrspacecast ptr addrspace(1) %2 to ptr addrspace(4)
  %13 = tail call spir_func i32 @__read_pipe_4(target("spirv.Pipe", 0) %0, target("spirv.ReserveId") %9, i32 1, ptr addrspace(4) %12, i32 4, i32 4)
  tail call spir_func void @__work_group_commit_read_pipe(target("spirv.Pipe", 0) %0, target("spirv.ReserveId") %9, i32 4, i32 4)
  br label %14

14:
  %15 = addrspacecast ptr addrspace(1) %2 to ptr addrspace(4)
  %16 = tail call spir_func i32 @__write_pipe_2(target("spirv.Pipe", 1) %1, ptr addrspace(4) %15, i32 4, i32 4)
  call void @llvm.lifetime.start.p0(ptr nonnull %4)
  call void @llvm.lifetime.start.p0(ptr nonnull %5)
  %17 = tail call spir_func i32 @__get_pipe_num_packets_wo(target("spirv.Pipe", 1) %1, i32 4, i32 4)
  %18 = zext i32 %17 to i64
  store i64 %18, ptr %5, align 8
  %19 = getelementptr inbounds nuw i8, ptr %5, i64 8
  store i64 4, ptr %19, align 8
  %20 = tail call spir_func target("spirv.Queue") @_Z17get_default_queuev()
  call spir_func void @_Z10ndrange_2DPKm(ptr dead_on_unwind nonnull writable sret(%struct.ndrange_t) align 8 %6, ptr nonnull %5)
  %21 = addrspacecast ptr %4 to ptr addrspace(4)
  store i32 24, ptr %7, align 8
  %22 = getelementptr inbounds nuw i8, ptr %7, i64 4
  store i32 8, ptr %22, align 4
  %23 = getelementptr inbounds nuw i8, ptr %7, i64 8
  store ptr addrspace(4) addrspacecast (ptr @__k_block_invoke to ptr addrspace(4)), ptr %23, align 8
  %24 = getelementptr inbounds nuw i8, ptr %7, i64 16
  store ptr addrspace(1) %2, ptr %24, align 8
  %25 = addrspacecast ptr %7 to ptr addrspace(4)
  call void @llvm.lifetime.start.p0(ptr nonnull %8)
  store i64 64, ptr %8, align 8
  %26 = call spir_func i32 @__enqueue_kernel_events_varargs(target("spirv.Queue") %20, i32 0, ptr nonnull %6, i32 0, ptr addrspace(4) null, ptr addrspace(4) %21, ptr addrspace(4) addrspacecast (ptr @__k_block_invoke_kernel to ptr addrspace(4)), ptr addrspace(4) %25, i32 1, ptr nonnull %8)
  call void @llvm.lifetime.end.p0(ptr nonnull %8)
  %27 = load target("spirv.DeviceEvent"), ptr %4, align 8
  call spir_func void @_Z13release_event12ocl_clkevent(target("spirv.DeviceEvent") %27)
  call void @llvm.lifetime.end.p0(ptr nonnull %5)
  call void @llvm.lifetime.end.p0(ptr nonnull %4)
  ret void
}

declare void @llvm.lifetime.start.p0(ptr captures(none))

declare spir_func target("spirv.ReserveId") @__work_group_reserve_read_pipe(target("spirv.Pipe", 0), i32, i32, i32)

declare spir_func zeroext i1 @_Z19is_valid_reserve_id13ocl_reserveid(target("spirv.ReserveId"))

declare spir_func i32 @__read_pipe_4(target("spirv.Pipe", 0), target("spirv.ReserveId"), i32, ptr addrspace(4), i32, i32)

declare spir_func void @__work_group_commit_read_pipe(target("spirv.Pipe", 0), target("spirv.ReserveId"), i32, i32)

declare spir_func i32 @__write_pipe_2(target("spirv.Pipe", 1), ptr addrspace(4), i32, i32)

declare spir_func i32 @__get_pipe_num_packets_wo(target("spirv.Pipe", 1), i32, i32)

declare spir_func target("spirv.Queue") @_Z17get_default_queuev()

declare spir_func void @_Z10ndrange_2DPKm(ptr dead_on_unwind writable sret(%struct.ndrange_t) align 8, ptr)

define internal spir_func void @__k_block_invoke(ptr addrspace(4) readonly captures(none) %0, ptr addrspace(3) readnone captures(none) %1) {
  %3 = getelementptr inbounds nuw i8, ptr addrspace(4) %0, i64 16
  %4 = load ptr addrspace(1), ptr addrspace(4) %3, align 8
  store i32 1, ptr addrspace(1) %4, align 4
  ret void
}

define spir_kernel void @__k_block_invoke_kernel(ptr addrspace(4) readonly captures(none) %0, ptr addrspace(3) readnone captures(none) %1) {
  %3 = getelementptr inbounds nuw i8, ptr addrspace(4) %0, i64 16
  %4 = load ptr addrspace(1), ptr addrspace(4) %3, align 8
  store i32 1, ptr addrspace(1) %4, align 4
  ret void
}

declare spir_func i32 @__enqueue_kernel_events_varargs(target("spirv.Queue"), i32, ptr, i32, ptr addrspace(4), ptr addrspace(4), ptr addrspace(4), ptr addrspace(4), i32, ptr)

declare void @llvm.lifetime.end.p0(ptr captures(none))

declare spir_func void @_Z13release_event12ocl_clkevent(target("spirv.DeviceEvent"))

