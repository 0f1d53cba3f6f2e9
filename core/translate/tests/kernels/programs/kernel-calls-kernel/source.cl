// A kernel that is also called, with a work-group size.
kernel void fill(global uint *at, uint value) { at[get_local_size(0) - 7] = value; }
__attribute__((reqd_work_group_size(8, 1, 1))) __attribute__((vec_type_hint(float4))) kernel void test(global uint *out, global const uint *in) {
  uint id = get_global_id(0), x = in[id + 1];
  global uint *o = out + 8 * id;
  fill(o, x);
}
