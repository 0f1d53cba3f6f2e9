// The same as kernels.cl, for debug information:
//
//     clang-22 -target spir64 -S -emit-llvm -O1 -g -fdebug-compilation-dir=. debug.cl

typedef struct {
  int values[2];
} Pair;

kernel void sum(global const Pair *pairs, global int *total, int count) {
  for (int index = 0; index < count; index++) *total += pairs[index].values[1];
}
