// Asynchronous copies of vectors, chained on one event.
kernel void test(global uint *out, global const uint *in) {
  uint id = get_global_id(0), x = in[id + 1];
  global uint *o = out + 8 * id;
  local ushort4 stage[8];
  prefetch(in, 16);
  event_t event = async_work_group_copy(stage, (global const ushort4 *)in, 4, 0);
  event = async_work_group_strided_copy(stage + 4, (global const ushort4 *)in + 9, 4, 2, event);
  wait_group_events(1, &event);
  vstore2(as_uint2(stage[7 - id % 8]), 0, o);
}
