// What the benchmark repeats to make its inputs. The IR beside it is clang 19's, which llvm-spirv 19 reads:
//
//   clang-19 -cl-std=CL1.2 -target spir64 -S -emit-llvm -fdebug-compilation-dir=. filter.cl
//
// with -O0 for filter.O0.ll, -O2 for filter.O2.ll, and -O0 -g for filter.g.ll.

typedef struct {
  float4 gain;
  int radius;
  float threshold;
} Settings;

constant float falloff[4] = {1.0f, 0.6f, 0.25f, 0.05f};

float luminance(float4 pixel) { return dot(pixel.xyz, (float3)(0.2126f, 0.7152f, 0.0722f)); }

kernel void smooth(global float4 *out, global const float4 *in, constant Settings *settings, int width) {
  int x = get_global_id(0), row = get_global_id(1) * width;
  float4 sum = 0.0f;
  float total = 0.0f;
  for (int step = -settings->radius; step <= settings->radius; step++) {
    float4 pixel = in[row + clamp(x + step, 0, width - 1)];
    float contrast = fabs(luminance(pixel) - luminance(in[row + x]));
    if (contrast > settings->threshold) continue;
    float weight = falloff[abs(step) & 3] * exp(-contrast);
    sum += weight * pixel;
    total += weight;
  }
  out[row + x] = settings->gain * sum / total;
}

kernel void histogram(global uint *bins, global const float4 *in, local uint *counts) {
  uint own = get_local_id(0);
  counts[own] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_inc(&counts[convert_uchar_sat(255.0f * luminance(in[get_global_id(0)]))]);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (counts[own] != 0) atomic_add(&bins[own], counts[own]);
}

kernel void quantise(global uchar4 *out, global const float4 *in, uint seed) {
  size_t at = get_global_id(0);
  uint noise = (seed ^ (uint)at) * 2654435761u;
  noise ^= noise >> 15;
  float4 pixel = in[at];
  float dither = pixel.w > 0.0f ? (noise & 255) / 256.0f : 0.5f;
  out[at] = convert_uchar4_sat(255.0f * sqrt(pixel) + dither);
}
