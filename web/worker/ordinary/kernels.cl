// What ordinary OpenCL kernels are made of. The code that translating them runs is the part of the compiler that
// the page downloads first, so each construct here costs every visitor some bytes. To make the IR again:
//
//     clang-19 -cl-std=CL1.2 -target spir64 -S -emit-llvm -O2 -cl-fast-relaxed-math kernels.cl -o kernels.O2.ll
//     clang-22 -cl-std=CL2.0 -target spirv64 -S -emit-llvm -O0 kernels.cl -o kernels.O0.ll

typedef struct {
  float4 position;
  float mass;
  uchar kind;
  short cells[3];
} Particle;

typedef enum { ADD, SCALE, CLAMP, ROOT } Step;

constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant float weights[2][3] = {{0.25f, 0.5f, 0.25f}, {-1.0f, 0.0f, 1.0f}};

static inline float apply(Step step, float value) {
  switch (step) {
  case ADD: return value + 1.5f;
  case SCALE: return -value * 0.1f;
  case CLAMP: return clamp(value, 0.0f, 1.0f);
  case ROOT: return isnan(value) ? MAXFLOAT : native_sqrt(value);
  default: return value > 0.0f ? exp(value) : 1e-20f;
  }
}

kernel void image(read_only image2d_t in, write_only image2d_t out, int width, Step step) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  if (at.x >= width || at.y >= get_image_height(in)) return;
  float4 sum = 0.0f;
  for (int x = -1; x <= 1; x++) sum += weights[step & 1][x + 1] * read_imagef(in, nearest, at + (int2)(x, 0));
  sum.xyz = normalize(sum.zyx) * dot(sum, sum) + (float)read_imageui(in, nearest, at).x;
  sum.w = apply(step, sum.w) * (width > 8 ? 2.0f : 0.5f);
  write_imagef(out, at, select(sum, fmax(sum, 0.5f), sum < 0.0f && sum > -1.0f));
}

__attribute__((reqd_work_group_size(64, 1, 1)))
kernel void reduce(global const uint *restrict in, global uint *total, local uint *scratch, ulong count) {
  local uint bins[16];
  size_t self = get_local_id(0), first = get_group_id(0) * get_local_size(0);
  scratch[self] = first + self < count ? in[first + self] : 0;
#pragma nounroll
  for (uint stride = get_local_size(0) / 2; stride > 0; stride >>= 1) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (self < stride) scratch[self] += min(scratch[self + stride], 1000u) ^ stride;
  }
  atomic_inc(&bins[scratch[self] % 16]);
  if (self == 0) atomic_add(total, mad24(scratch[0], bins[0], (uint)get_num_groups(0)));
  if (self == 1) atomic_cmpxchg(total, 0, scratch[1] > 7 ? scratch[1] : 7);
}

kernel void particles(global Particle *all, global float *flat, global uchar4 *colours, Particle pull, double time) {
  int index = get_global_id(0), counts[8] = {0}, steps[4] = {1, 3, 9, 27};
  Particle moved = all[index];
  bool heavy = moved.mass > pull.mass;
  float turn, *cursor = &turn;
  moved.position = mad(vload4(index, flat), (float)(time * 0.5), pull.position);
  *cursor = sincos(moved.mass, cursor) + as_float(as_int(moved.mass) & 0x7fffffff);
  do counts[moved.kind++ & 7] += steps[index & 3] + heavy;
  while (moved.kind < 100 && abs(moved.cells[1]) != index);
  moved.cells[index % 3] = (short)(counts[index & 7] / 3) + (int)turn;
  all[index] = moved;
  *(global uint *)(flat + 4) = *(global const ushort *)(heavy ? (global void *)colours : (global void *)all);
  vstore4(moved.position, index, flat);
  colours[index] = convert_uchar4_sat_rte(moved.position * 255.0f);
  if (flat != 0 && (ulong)flat % 16 == 0) vstore_half((float)((long)time * -5000000000L), index, (global half *)flat);
  if (!heavy) printf("%d is light\n", index);
}
