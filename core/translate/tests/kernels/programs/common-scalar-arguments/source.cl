// Common functions whose scalar arguments stand for vectors.
kernel void test(global uint *out, global const uint *in) {
  uint id = get_global_id(0), x = in[id + 1];
  global uint *o = out + 8 * id;
  float4 v = convert_float4(as_char4(x));
  o[0] = as_uint(convert_char4(clamp(v, -10.0f, 20.0f)));
  o[1] = as_uint(convert_char4(mix(v, (float4)(0), 0.5f)));
  o[2] = as_uint(convert_char4(step(3.0f, v)));
  o[3] = as_uint(convert_char4(smoothstep(-0.5f, -0.25f, v)));
  o[4] = as_uint(convert_char4(sign(v) + max(v, 1.0f) / 2));
  o[5] = as_uint(clamp(as_uchar4(x), (uchar)9, (uchar)200));
  o[6] = as_uint(convert_short2(ldexp(v.xy, 3)));
}
