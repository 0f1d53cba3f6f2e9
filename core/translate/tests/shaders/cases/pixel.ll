; Before SPIR-V 1.6, a discard ends the invocation. An integer input is flat.
; shows: discards spirv
target triple = "spirv-unknown-vulkan1.2-pixel"

@index = external addrspace(7) constant i32, !spirv.Decorations !{!{i32 30, i32 0}}
@shade = external addrspace(7) constant half, !spirv.Decorations !{!{i32 30, i32 1}}
@depth = external addrspace(8) global float, !spirv.Decorations !{!{i32 11, i32 22}}
@scale = external addrspace(13) externally_initialized global float

define void @main() "hlsl.shader"="pixel" {
entry:
  %index = load i32, ptr addrspace(7) @index
  %hidden = icmp eq i32 %index, 0
  br i1 %hidden, label %discard, label %draw
discard:
  call void @llvm.spv.discard()
  br label %draw
draw:
  %shade = load half, ptr addrspace(7) @shade
  %slope = call half @llvm.spv.ddx.coarse(half %shade)
  %wide = fpext half %slope to float
  %scale = load float, ptr addrspace(13) @scale
  %depth = fmul float %wide, %scale
  store float %depth, ptr addrspace(8) @depth
  ret void
}
