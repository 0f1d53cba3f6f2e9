; A loop that carries 200-bit numbers, through calls and a switch.

define internal spir_func i200 @times(i200 %a, i200 %b) {
  %r = mul i200 %a, %b
  ret i200 %r
}

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %rounds.at = getelementptr i32, ptr addrspace(1) %in, i64 0
  %rounds = load i32, ptr addrspace(1) %rounds.at, align 4
  %limit = add i32 %rounds, 40
  br label %loop
loop:
  %n = phi i32 [ 1, %entry ], [ %next, %loop ]
  %product = phi i200 [ 1, %entry ], [ %more, %loop ]
  %factor = zext i32 %n to i200
  %more = call spir_func i200 @times(i200 %product, i200 %factor)
  %next = add i32 %n, 1
  %again = icmp ule i32 %next, %limit
  br i1 %again, label %loop, label %done
done:
  %out.0 = getelementptr i32, ptr addrspace(1) %out, i64 0
  store i200 %more, ptr addrspace(1) %out.0, align 4
  %ratio = sdiv i200 %more, -1000000000000000000000007
  %out.8 = getelementptr i32, ptr addrspace(1) %out, i64 8
  store i200 %ratio, ptr addrspace(1) %out.8, align 4
  %approximate = uitofp i200 %more to double
  %out.16 = getelementptr i32, ptr addrspace(1) %out, i64 16
  store double %approximate, ptr addrspace(1) %out.16, align 4
  switch i200 %more, label %end [ i200 41, label %wrong
  i200 33452526613163807108170062053440751665152000000000, label %right ]
wrong:
  br label %end
right:
  br label %end
end:
  %verdict = phi i32 [ 0, %done ], [ 1, %wrong ], [ 2, %right ]
  %out.18 = getelementptr i32, ptr addrspace(1) %out, i64 18
  store i32 %verdict, ptr addrspace(1) %out.18, align 4
  ret void
}

; out: 0 d7d2f740 4a8a9e2c 4405d62f e39f2c68 16 0 0
; out: 5d38ff9d e606f9a3 ffe45426 ffffffff ffffffff ffffffff ff 0
; out: 2c684406 4a36e39f 2
