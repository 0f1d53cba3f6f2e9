// Halving adds, differences and 24-bit products, signed and unsigned.
kernel void test(global uint *out, global const uint *in) {
  uint id = get_global_id(0), x = in[id + 1];
  global uint *o = out + 8 * id;
  uint y = in[id + 20];
  o[0] = hadd((int)x, (int)y) ^ hadd(x, y);
  o[1] = rhadd((int)x, (int)y) + rhadd(x, y);
  o[2] = as_uint(abs_diff(as_char4(x), as_char4(y)));
  o[3] = upsample((short)x, (ushort)y) + upsample((uchar)x, (uchar)y);
  o[4] = mad24((int)x >> 20, (int)y >> 20, 7) + mul24(x >> 16, y >> 20);
  o[5] = as_uint(sub_sat(as_short2(x), as_short2(y))) + ctz(x);
}
