// Pointers of several address spaces kept in a private struct.
typedef struct { local uint *near; global const uint *far; constant uint *fixed; bool flag; } Views;
constant uint primes[4] = {2, 3, 5, 7};
uint sum(const Views *v, uint i) { return v->near[i] + v->far[i] + (v->flag ? v->fixed[i] : 0); }
kernel void test(global uint *out, global const uint *in) {
  uint id = get_global_id(0), x = in[id + 1];
  global uint *o = out + 8 * id;
  local uint shared[8];
  shared[id % 8] = x;
  work_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE, memory_scope_work_group);
  Views views[2] = {{shared, in, primes, true}, {shared + 4, in + 9, 0, false}};
  o[0] = sum(&views[x & 1], id % 4);
}
