; OpenCL C's bit-field functions without their extension, down to no bits and up to all.

declare i32 @_Z15bitfield_insertjjjj(i32, i32, i32, i32)
declare i32 @_Z23bitfield_extract_signedjjj(i32, i32, i32)
declare i32 @_Z25bitfield_extract_unsignedjjj(i32, i32, i32)
declare i32 @_Z11bit_reversej(i32)
declare <4 x i8> @_Z23bitfield_extract_signedDv4_cjj(<4 x i8>, i32, i32)

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %words = load <8 x i32>, ptr addrspace(1) %in, align 4
  %x = extractelement <8 x i32> %words, i32 3
  %y = extractelement <8 x i32> %words, i32 4
  %r0 = call i32 @_Z15bitfield_insertjjjj(i32 %x, i32 %y, i32 4, i32 9)
  %out.0 = getelementptr i32, ptr addrspace(1) %out, i64 0
  store i32 %r0, ptr addrspace(1) %out.0, align 4
  %r1 = call i32 @_Z15bitfield_insertjjjj(i32 %x, i32 %y, i32 0, i32 32)
  %out.1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %r1, ptr addrspace(1) %out.1, align 4
  %r2 = call i32 @_Z15bitfield_insertjjjj(i32 %x, i32 %y, i32 32, i32 0)
  %out.2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %r2, ptr addrspace(1) %out.2, align 4
  %r3 = call i32 @_Z23bitfield_extract_signedjjj(i32 %x, i32 24, i32 8)
  %out.3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  store i32 %r3, ptr addrspace(1) %out.3, align 4
  %r4 = call i32 @_Z23bitfield_extract_signedjjj(i32 %x, i32 24, i32 7)
  %out.4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store i32 %r4, ptr addrspace(1) %out.4, align 4
  %r5 = call i32 @_Z23bitfield_extract_signedjjj(i32 %x, i32 0, i32 32)
  %out.5 = getelementptr i32, ptr addrspace(1) %out, i64 5
  store i32 %r5, ptr addrspace(1) %out.5, align 4
  %r6 = call i32 @_Z23bitfield_extract_signedjjj(i32 %x, i32 5, i32 0)
  %out.6 = getelementptr i32, ptr addrspace(1) %out, i64 6
  store i32 %r6, ptr addrspace(1) %out.6, align 4
  %r7 = call i32 @_Z25bitfield_extract_unsignedjjj(i32 %x, i32 24, i32 8)
  %out.7 = getelementptr i32, ptr addrspace(1) %out, i64 7
  store i32 %r7, ptr addrspace(1) %out.7, align 4
  %r8 = call i32 @_Z11bit_reversej(i32 %x)
  %out.8 = getelementptr i32, ptr addrspace(1) %out, i64 8
  store i32 %r8, ptr addrspace(1) %out.8, align 4
  %one = extractelement <8 x i32> %words, i32 0
  %bytes = bitcast i32 %x to <4 x i8>
  %fields = call <4 x i8> @_Z23bitfield_extract_signedDv4_cjj(<4 x i8> %bytes, i32 %one, i32 3)
  %out.9 = getelementptr i32, ptr addrspace(1) %out, i64 9
  store <4 x i8> %fields, ptr addrspace(1) %out.9, align 4
  ret void
}

; out: 8ff3515d e3779b15 8ff3473d ffffff8f f 8ff3473d 0 8f
; out: bce2cff1 ff0103fe
