%pair = type { i32, %pair* }

@table = addrspace(1) global [2 x i32] zeroinitializer

define void @typed(i32 addrspace(1)* nocapture readonly %p, %pair* byval(%pair) %s, i8** %bytes, void (i32)* %f) argmemonly {
  %slot = alloca i32
  %cast = bitcast i32* %slot to i8*
  %generic = addrspacecast i8* %cast to i8 addrspace(4)*
  call void @llvm.lifetime.start.p0i8(i64 4, i8* nonnull %cast)
  call void @llvm.lifetime.end.p4i8(i64 4, i8 addrspace(4)* %generic)
  %other = load i8*, i8** %bytes
  call void @llvm.lifetime.start.p0i8(i64 4, i8* %other)
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* %cast, i8* %other, i64 4, i32 4, i1 false)
  call void bitcast (void (i32)* @later to void (float)*)(float 1.0)
  %zeros = call i32 @llvm.ctlz.i32(i32 1)
  %size = call i64 @llvm.objectsize.i64.p0i8(i8* %cast, i1 true)
  store i32 %zeros, i32 addrspace(1)* getelementptr ([2 x i32], [2 x i32] addrspace(1)* @table, i64 0, i64 1)
  ret void
}

define void @later(i32 %n) {
  %sum = call i32 @llvm.experimental.vector.reduce.add.v2i32(<2 x i32> zeroinitializer)
  %some = call <2 x i32> @llvm.masked.load.v2i32.p0(ptr null, i32 8, <2 x i1> undef, <2 x i32> undef)
  %larger = call i32 @llvm.umax(i32 %n, i32 %sum)
  %wider = call i64 @llvm.umax(i64 1, i64 2)
  ret void
}

declare void @llvm.lifetime.start.p0i8(i64 immarg, i8* nocapture)
declare void @llvm.lifetime.end.p4i8(i64 immarg, i8 addrspace(4)* nocapture)
declare void @llvm.memcpy.p0i8.p0i8.i64(i8*, i8*, i64, i32, i1)
declare i32 @llvm.ctlz.i32(i32)
declare i64 @llvm.objectsize.i64.p0i8(i8*, i1)
declare i32 @llvm.experimental.vector.reduce.add.v2i32(<2 x i32>)
declare <2 x i32> @llvm.masked.load.v2i32.p0(ptr, i32, <2 x i1>, <2 x i32>)
