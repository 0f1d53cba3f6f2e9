; invocations: 16
; clang 22's output for source.cl at -O1, without attribute groups and most metadata.
target triple = "spir64"

@table = addrspace(2) constant [20 x i8] c"\01\02\03\04\05\06\07\08\09\0A\0B\0C\0D\0E\0F\10\11\12\13\14", align 1

define spir_kernel void @test(ptr addrspace(1) align 4 %0, ptr addrspace(1) align 4 %1) {
  %3 = alloca [16 x i16], align 2
  %4 = tail call spir_func i64 @_Z13get_global_idj(i32 0)
  %5 = trunc i64 %4 to i32
  %6 = shl i32 %5, 3
  %7 = zext i32 %6 to i64
  %8 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %7
  call void @llvm.lifetime.start.p0(ptr nonnull %3)
  %9 = and i64 %4, 4294967295
  %10 = addrspacecast ptr addrspace(1) %1 to ptr addrspace(4)
  %11 = tail call spir_func <8 x i32> @_Z6vload8mPU3AS4Kj(i64 %9, ptr addrspace(4) %10)
  %12 = bitcast <8 x i32> %11 to <16 x i16>
  %13 = addrspacecast ptr %3 to ptr addrspace(4)
  call spir_func void @_Z8vstore16Dv16_tmPU3AS4t(<16 x i16> %12, i64 0, ptr addrspace(4) %13)
  %14 = urem i32 %5, 5
  %15 = zext nneg i32 %14 to i64
  %16 = call spir_func <3 x i16> @_Z6vload3mPU3AS4Kt(i64 %15, ptr addrspace(4) %13)
  %17 = call spir_func <3 x i32> @_Z13convert_uint3Dv3_t(<3 x i16> %16)
  %18 = addrspacecast ptr addrspace(1) %8 to ptr addrspace(4)
  call spir_func void @_Z7vstore3Dv3_jmPU3AS4j(<3 x i32> %17, i64 0, ptr addrspace(4) %18)
  %19 = urem i32 %5, 12
  %20 = zext nneg i32 %19 to i64
  %21 = getelementptr inbounds nuw i8, ptr addrspace(2) @table, i64 %20
  %22 = call spir_func <8 x i8> @_Z6vload8mPU3AS2Kh(i64 0, ptr addrspace(2) %21)
  %23 = bitcast <8 x i8> %22 to <2 x i32>
  call spir_func void @_Z7vstore2Dv2_jmPU3AS4j(<2 x i32> %23, i64 2, ptr addrspace(4) %18)
  %24 = getelementptr inbounds nuw i8, ptr addrspace(1) %1, i64 1
  %25 = addrspacecast ptr addrspace(1) %24 to ptr addrspace(4)
  %26 = call spir_func <4 x i8> @_Z6vload4mPU3AS4Kc(i64 %9, ptr addrspace(4) %25)
  %27 = getelementptr inbounds nuw i8, ptr addrspace(1) %8, i64 24
  store <4 x i8> %26, ptr addrspace(1) %27, align 4
  call void @llvm.lifetime.end.p0(ptr nonnull %3)
  ret void
}

define spir_func void @__clang_ocl_kern_imp_test(ptr addrspace(1) align 4 %0, ptr addrspace(1) align 4 %1) {
  %3 = alloca [16 x i16], align 2
  %4 = tail call spir_func i64 @_Z13get_global_idj(i32 0)
  %5 = trunc i64 %4 to i32
  %6 = shl i32 %5, 3
  %7 = zext i32 %6 to i64
  %8 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %7
  call void @llvm.lifetime.start.p0(ptr nonnull %3)
  %9 = and i64 %4, 4294967295
  %10 = addrspacecast ptr addrspace(1) %1 to ptr addrspace(4)
  %11 = tail call spir_func <8 x i32> @_Z6vload8mPU3AS4Kj(i64 %9, ptr addrspace(4) %10)
  %12 = bitcast <8 x i32> %11 to <16 x i16>
  %13 = addrspacecast ptr %3 to ptr addrspace(4)
  call spir_func void @_Z8vstore16Dv16_tmPU3AS4t(<16 x i16> %12, i64 0, ptr addrspace(4) %13)
  %14 = urem i32 %5, 5
  %15 = zext nneg i32 %14 to i64
  %16 = call spir_func <3 x i16> @_Z6vload3mPU3AS4Kt(i64 %15, ptr addrspace(4) %13)
  %17 = call spir_func <3 x i32> @_Z13convert_uint3Dv3_t(<3 x i16> %16)
  %18 = addrspacecast ptr addrspace(1) %8 to ptr addrspace(4)
  call spir_func void @_Z7vstore3Dv3_jmPU3AS4j(<3 x i32> %17, i64 0, ptr addrspace(4) %18)
  %19 = urem i32 %5, 12
  %20 = zext nneg i32 %19 to i64
  %21 = getelementptr inbounds nuw i8, ptr addrspace(2) @table, i64 %20
  %22 = call spir_func <8 x i8> @_Z6vload8mPU3AS2Kh(i64 0, ptr addrspace(2) %21)
  %23 = bitcast <8 x i8> %22 to <2 x i32>
  call spir_func void @_Z7vstore2Dv2_jmPU3AS4j(<2 x i32> %23, i64 2, ptr addrspace(4) %18)
  %24 = getelementptr inbounds nuw i8, ptr addrspace(1) %1, i64 1
  %25 = addrspacecast ptr addrspace(1) %24 to ptr addrspace(4)
  %26 = call spir_func <4 x i8> @_Z6vload4mPU3AS4Kc(i64 %9, ptr addrspace(4) %25)
  %27 = getelementptr inbounds nuw i8, ptr addrspace(1) %8, i64 24
  store <4 x i8> %26, ptr addrspace(1) %27, align 4
  call void @llvm.lifetime.end.p0(ptr nonnull %3)
  ret void
}

declare void @llvm.lifetime.start.p0(ptr captures(none))

declare spir_func i64 @_Z13get_global_idj(i32)

declare spir_func void @_Z8vstore16Dv16_tmPU3AS4t(<16 x i16>, i64, ptr addrspace(4))

declare spir_func <8 x i32> @_Z6vload8mPU3AS4Kj(i64, ptr addrspace(4))

declare spir_func <3 x i16> @_Z6vload3mPU3AS4Kt(i64, ptr addrspace(4))

declare spir_func void @_Z7vstore3Dv3_jmPU3AS4j(<3 x i32>, i64, ptr addrspace(4))

declare spir_func <3 x i32> @_Z13convert_uint3Dv3_t(<3 x i16>)

declare spir_func void @_Z7vstore2Dv2_jmPU3AS4j(<2 x i32>, i64, ptr addrspace(4))

declare spir_func <8 x i8> @_Z6vload8mPU3AS2Kh(i64, ptr addrspace(2))

declare spir_func <4 x i8> @_Z6vload4mPU3AS4Kc(i64, ptr addrspace(4))

declare void @llvm.lifetime.end.p0(ptr captures(none))
