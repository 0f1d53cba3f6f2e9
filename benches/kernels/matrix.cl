// The product of two square matrices, with one invocation for each element.
kernel void matrix(global float *product, global const float *left, global const float *right, uint size) {
  uint column = get_global_id(0), row = get_global_id(1);
  float sum = 0.0f;
  for (uint k = 0; k < size; k++) sum += left[row * size + k] * right[k * size + column];
  product[row * size + column] = sum;
}
