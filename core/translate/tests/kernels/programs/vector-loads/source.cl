// vload and vstore of each width, through each address space.
constant uchar table[20] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20};
kernel void test(global uint *out, global const uint *in) {
  uint id = get_global_id(0), x = in[id + 1];
  global uint *o = out + 8 * id;
  ushort own[16];
  vstore16(as_ushort16(vload8(id, in)), 0, own);
  ushort3 three = vload3(id % 5, own);
  vstore3(convert_uint3(three), 0, o);
  vstore2(as_uint2(vload8(0, table + id % 12)), 2, o);
  o[6] = as_uint(vload4(id, (global const char *)in + 1));
}
