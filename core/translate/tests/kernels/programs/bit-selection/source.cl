// bitselect and select on floats and on narrow vectors.
kernel void test(global uint *out, global const uint *in) {
  uint id = get_global_id(0), x = in[id + 1];
  global uint *o = out + 8 * id;
  uint y = in[id + 30];
  o[0] = as_uint(bitselect(1.5f, -2.25f, as_float(x & 0x807fffff)));
  o[1] = as_uint(select(as_char4(x), as_char4(y), as_uchar4(x ^ y)));
  o[2] = as_uint(select(1.0f, 2.0f, x & 2));
  o[3] = any(as_char4(x)) + 2 * all(as_short2(y)) + 4 * any((long)(int)x);
  o[4] = as_uint(as_char4(x) > as_char4(y) ? as_char4(x) : (char4)(1));
}
