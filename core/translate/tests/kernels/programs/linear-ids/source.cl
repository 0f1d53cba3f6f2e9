// Linear ids, enqueued sizes and offsets, with a dimension known only at run time.
kernel void test(global uint *out, global const uint *in) {
  uint id = get_global_id(0), x = in[id + 1];
  global uint *o = out + 8 * id;
  o[0] = get_global_linear_id() + 100 * get_local_linear_id();
  o[1] = get_enqueued_local_size(x % 5);
  o[2] = get_global_offset(x % 4) + get_work_dim();
  o[3] = get_num_groups(x % 4) * get_global_size(id % 4);
}
