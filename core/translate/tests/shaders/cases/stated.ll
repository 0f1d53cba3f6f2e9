; Execution modes and decorations that metadata spells out.
; shows: spirv
target triple = "spirv-unknown-vulkan1.3-pixel"

define void @main() "hlsl.shader"="pixel" {
  %product = fmul contract float 2.0, 3.0, !spirv.Decorations !{!{i32 0}}
  ret void
}

!spirv.ExecutionMode = !{!0, !1}
!0 = !{ptr @main, i32 9}
!1 = !{ptr @main, i32 7}
