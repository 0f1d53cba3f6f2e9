// Atomics whose order and scope are known only at run time, and flags.
uint add(volatile global atomic_uint *p, memory_order order, memory_scope scope) { return atomic_fetch_add_explicit(p, 3, order, scope); }
kernel void test(global uint *out, global const uint *in) {
  uint id = get_global_id(0), x = in[id + 1];
  global uint *o = out + 8 * id;
  volatile global atomic_uint *own = (volatile global atomic_uint *)o;
  atomic_init(own, x);
  o[1] = add(own, x & 1 ? memory_order_acq_rel : memory_order_relaxed, x & 2 ? memory_scope_device : memory_scope_work_group);
  volatile global atomic_flag *flag = (volatile global atomic_flag *)(o + 2);
  o[3] = atomic_flag_test_and_set(flag);
  o[4] = atomic_flag_test_and_set_explicit(flag, memory_order_acquire);
  atomic_flag_clear(flag);
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_device);
  o[5] = atomic_fetch_min((volatile global atomic_int *)own, -5);
}
