// Geometric functions on exactly representable values.
kernel void test(global uint *out, global const uint *in) {
  uint id = get_global_id(0), x = in[id + 1];
  global uint *o = out + 8 * id;
  float s = x % 7 + 1;
  float3 a = (float3)(3, 0, 4) * s, b = (float3)(0, 2, 0);
  o[0] = rint(length(a));
  o[1] = as_uint(dot(a, cross(a, b) + a));
  o[2] = rint(distance(a.xz, -a.xz));
  o[3] = rint(normalize(a).z * 100);
  o[4] = as_uint(dot(s, s));
  o[5] = as_uint(cross((float4)(a, 9), (float4)(b, 9)).z);
}
