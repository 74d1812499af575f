// Which remainders and tests kgen takes for edges. A wrong guess changes no result. NOLINTFILE
// clang-format off

#pragma kgen kernel // plan: ring_loop +ring_loop_kgen_staged: .*away from the edges
void ring_loop(int i, int n, float *a, const float *c) { float sum = 0; for (int d = -1; d <= 1; d++) sum += c[((i + d) % n + n) % n]; a[i] = sum; }
#pragma kgen kernel index(j, i) // plan: odd_columns +odd_columns_kgen(_items)?: .*not staged, because
void odd_columns(int j, int i, int n, float *a) { if ((i + 1) % 2) a[j * n + i] = 0; }
#pragma kgen kernel // plan: first_hundred +first_hundred_kgen(_items)?: .*not staged, because
void first_hundred(int i, float *a) { if (i < 100) a[i] = 0; }
