// Loops with each unroll hint, nested and with early exits.
kernel void test(global uint *out, global const uint *in) {
  uint id = get_global_id(0), x = in[id + 1];
  global uint *o = out + 8 * id;
  __attribute__((opencl_unroll_hint(1))) for (uint i = 0; i < x % 9; i++) {
    __attribute__((opencl_unroll_hint(2))) for (uint j = 0; j < in[i] % 5; j++) {
      if (j == x % 4) break;
      o[0] += i * j;
    }
    if (o[0] > 20) return;
  }
  __attribute__((opencl_unroll_hint)) do o[1] += x & 3; while (x >>= 7);
}
