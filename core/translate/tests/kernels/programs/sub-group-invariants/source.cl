// Sub-group functions, in forms that do not depend on the size of a sub-group.
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
kernel void test(global uint *out, global const uint *in) {
  uint id = get_global_id(0), x = in[id + 1];
  global uint *o = out + 8 * id;
  uint lane = get_sub_group_local_id();
  o[0] = sub_group_reduce_add(1u) == get_sub_group_size();
  o[1] = sub_group_scan_exclusive_add(2u) == 2 * lane;
  o[2] = sub_group_broadcast(id, 0) == id - lane;
  o[3] = sub_group_reduce_min(-(int)lane) == 1 - (int)get_sub_group_size();
  sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  o[4] = (sub_group_any(lane == 0) != 0) + (sub_group_all(x == 0) != 0);
  o[5] = get_sub_group_id() < get_num_sub_groups();
}
