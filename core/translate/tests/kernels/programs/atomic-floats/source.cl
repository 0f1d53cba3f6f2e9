// Exchange and compare-exchange of floats.
kernel void test(global uint *out, global const uint *in) {
  uint id = get_global_id(0), x = in[id + 1];
  global uint *o = out + 8 * id;
  volatile global atomic_float *own = (volatile global atomic_float *)o;
  atomic_store(own, (float)id);
  float expected = id & 1 ? id : 99;
  o[1] = atomic_compare_exchange_strong(own, &expected, 2.5f);
  o[2] = as_uint(expected);
  o[3] = as_uint(atomic_exchange(own, -1.0f) + atomic_load(own));
  o[5] = as_uint(atomic_xchg((volatile global float *)(o + 4), 4.0f));
}
