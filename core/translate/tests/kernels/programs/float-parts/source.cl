// Functions that take floats apart and put them together.
kernel void test(global uint *out, global const uint *in) {
  uint id = get_global_id(0), x = in[id + 1];
  global uint *o = out + 8 * id;
  float f = (float)(int)x / 1024, g = x % 13 + 1;
  o[0] = ilogb(f) + as_uint(logb(f));
  o[1] = isnan(nan(x)) + signbit(f) * 2;
  o[2] = as_uint(maxmag(f, g)) ^ as_uint(minmag(f, -g));
  o[3] = as_uint(nextafter(f, g));
  o[4] = as_uint(fdim(g, 4.0f) + copysign(g, f));
  o[5] = as_uint(remainder(f, g));
  o[6] = rint(pown(g, 2) + rootn(g * g * g, 3));
}
