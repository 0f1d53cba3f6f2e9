; The forms that LLVM 23 added. Its own printer agrees on the bits of each literal.
target datalayout = "e-ve-i64:64"

@bits = global { half, bfloat, float, double } { half f0x3C01, bfloat f0x3F81, float f0x3DCCCCCD, double f0x3E7AD7F29ABCAF48 }
@rounded = global { half, bfloat, float, float } { half 0.1, bfloat 0.1, float 1.000000e-01, float 1.0e-40 }
@hexadecimal = global [3 x float] [float 0x1.8p3, float -0x1.8p-3, float +0x1.000001p+0]
@special = global [6 x float] [float +inf, float -inf, float +qnan, float -nan(0x1), float +snan(0x1), float +snan(0x0)]
@wide = global { fp128, fp128, ppc_fp128 } { fp128 0.1, fp128 f0x3FFF0000000000000000000000000001, ppc_fp128 -1.5 }
@extended = global [3 x x86_fp80] [x86_fp80 0.1, x86_fp80 -inf, x86_fp80 +nan(0x1)]

define float @f(ptr %p, i32 %n) flatten noipa nooutline {
  %bytes = load b64, ptr %p
  %q = bitcast b64 %bytes to ptr
  %again = bitcast ptr %q to b64
  %signed = sitofp nnan i32 %n to float
  %unsigned = uitofp fast nneg i32 %n to float
  ret float %signed
}
