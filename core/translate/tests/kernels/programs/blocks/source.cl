// Blocks, with and without captures.
uint (^const twice)(uint) = ^(uint v) { return 2 * v; };
kernel void test(global uint *out, global const uint *in) {
  uint id = get_global_id(0), x = in[id + 1];
  global uint *o = out + 8 * id;
  uint (^const offset)(uint) = ^(uint v) { return v + x; };
  o[0] = offset(twice(id));
}
