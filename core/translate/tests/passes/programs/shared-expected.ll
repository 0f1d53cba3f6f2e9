; `expected` is written only on failure. Here it is the object itself, so a write after the
; success would undo the exchange.

declare i1 @_Z30atomic_compare_exchange_strongPU3AS1VU7_AtomiciPU3AS1ii(ptr addrspace(1), ptr addrspace(1), i32)

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  store i32 5, ptr addrspace(1) %out
  %first = call i1 @_Z30atomic_compare_exchange_strongPU3AS1VU7_AtomiciPU3AS1ii(ptr addrspace(1) %out, ptr addrspace(1) %out, i32 7)
  %expected = getelementptr i32, ptr addrspace(1) %out, i64 1
  %second = call i1 @_Z30atomic_compare_exchange_strongPU3AS1VU7_AtomiciPU3AS1ii(ptr addrspace(1) %out, ptr addrspace(1) %expected, i32 9)
  %first.word = zext i1 %first to i32
  %second.word = zext i1 %second to i32
  %out.2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %first.word, ptr addrspace(1) %out.2, align 4
  %out.3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  store i32 %second.word, ptr addrspace(1) %out.3, align 4
  ret void
}

; out: 7 7 1 0
