source_filename = "größe \22quoted\22.cl"
target datalayout = "e-i64:64-G1"
target triple = "spir64"
module asm ".text"

%struct.node = type { i32, ptr addrspace(1), %"later type" }
%"later type" = type <{ i8, [2 x <3 x half>] }>
%0 = type {}
%opaque = type opaque
%word = type i32

$group = comdat largest
$own = comdat any

@0 = private unnamed_addr addrspace(2) constant [5 x i8] c"a\0A\\\FF\00", align 1
@7 = internal addrspace("G") global %word -1, section "data", comdat($group), align 4, !note !0
@own = linkonce_odr hidden thread_local(localexec) global %0 zeroinitializer, comdat, no_sanitize_address
@outside = external dso_local externally_initialized global %opaque "key"="value"
@weak = extern_weak global i8, code_model "large"
@node = addrspace(1) global %struct.node { i32 1, ptr addrspace(1) @node, %"later type" <{ i8 300, [2 x <3 x half>] [<3 x half> splat (half 1.5), <3 x half> <half 0xH7C01, half undef, half poison>] }> }
@alias = weak alias i32, getelementptr inbounds nuw inrange(0, 4) (i8, ptr addrspace(1) @node, i64 4)
@chosen = ifunc void (), ptr @resolver

@ints = global { i1, i64, i65, i128, i200, i32, i32 } { i1 true, i64 18446744073709551615, i65 -2, i128 170141183460469231731687303715884105727, i200 -99999999999999999999999, i32 u0xFF800000, i32 s0x0F }
@floats = global { float, float, float, double, double, bfloat } { float -0.0, float 0x3FB99999A0000000, float 0x7FF0000020000000, double 1.0e+300, double 0.333333333, bfloat 0xR3F80 }
@wide = global { x86_fp80, fp128, ppc_fp128 } { x86_fp80 0xK3FFF8000000000000001, fp128 0xL00000000000000013FFF000000000000, ppc_fp128 0xM3FF00000000000000000000000000000 }
@sum = global i64 add nsw (i64 ptrtoint (ptr @weak to i64), i64 8)
@casts = global [2 x ptr] [ptr addrspacecast (ptr addrspace(1) @7 to ptr), ptr no_cfi @resolver]

declare !note !1 extern_weak x86_stdcallcc noundef range(i32 0, 8) i32 @declared(ptr byval(%struct.node) align 8 captures(none), float nofpclass(nan inf), ...) local_unnamed_addr memory(argmem: read) #0

define internal cc 42 ptr @resolver() unnamed_addr #1 section "text" comdat($group) align 16 gc "shadow-stack" prefix i32 1 prologue i8 2 !note !{} {
  ret ptr null
}

@equivalent = global ptr dso_local_equivalent @resolver

attributes #0 = { nounwind uwtable(sync) alignstack=8 "flag" "key"="value" }
attributes #1 = { noinline }
attributes #1 = { cold }

!named = !{!0}
!named = !{!1}
!0 = distinct !{!0, null, !"text", i32 1, ptr @weak, !{!1}}
!1 = !{}

^0 = module: (path: "", hash: (0, 0, 0, 0, 0))
