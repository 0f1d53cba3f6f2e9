// Work-group scans, votes and broadcasts.
kernel void test(global uint *out, global const uint *in) {
  uint id = get_global_id(0), x = in[id + 1];
  global uint *o = out + 8 * id;
  o[0] = work_group_scan_inclusive_add(x);
  o[1] = work_group_scan_exclusive_max((int)x);
  o[2] = work_group_scan_exclusive_min(x);
  o[3] = as_uint(work_group_reduce_max((float)(x & 255)));
  o[4] = (work_group_all(x & 1) != 0) + 2 * (work_group_any(x & 1) != 0);
  o[5] = work_group_broadcast(x, 3) + work_group_broadcast(x, 5, 0) + work_group_broadcast(x, 1, 0, 0);
  o[6] = work_group_reduce_add((ulong)x << 20) >> 24;
}
