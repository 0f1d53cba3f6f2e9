// Saturating conversions between all pairs of signedness and width.
kernel void test(global uint *out, global const uint *in) {
  uint id = get_global_id(0), x = in[id + 1];
  global uint *o = out + 8 * id;
  long wide = (long)(int)x * (id - 7);
  o[0] = convert_uint_sat(wide) ^ convert_int_sat((ulong)wide);
  o[1] = convert_ulong_sat((char)x) + convert_long_sat((uchar)x);
  o[2] = convert_uchar_sat((char)x) + convert_char_sat((uchar)x);
  o[3] = as_uint(convert_ushort2_sat(as_int2(wide)));
  o[4] = convert_ushort_sat((char)x) + convert_uint((short)x);
}
