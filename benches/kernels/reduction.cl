// Each work-group sums its values in a tree, with a barrier at each level.
kernel void reduction(global uint *sums, global const uint *values, local uint *tree) {
  uint own = get_local_id(0);
  tree[own] = values[get_global_id(0)];
  for (uint width = get_local_size(0) / 2; width > 0; width /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (own < width) tree[own] += tree[own + width];
  }
  if (own == 0) sums[get_group_id(0)] = tree[0];
}
