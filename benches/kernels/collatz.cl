// Follows each number's Collatz sequence, and counts its steps and its records.
kernel void collatz(global uint *results, global const uint *starts) {
  uint id = get_global_id(0), steps = 0, records = 0;
  ulong value = starts[id] + 1, peak = value;
  for (; value != 1; steps++) {
    if (value % 2 == 0) {
      value /= 2;
    } else {
      value = 3 * value + 1;
      if (value > peak) {
        peak = value;
        records += steps % 7;
      }
    }
  }
  results[id] = steps << 16 | records;
}
