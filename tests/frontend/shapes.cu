// What --explain shows for each way of moving through memory, and its advice. NOLINTFILE
// clang-format off

#pragma kgen kernel index(j, i) // plan: _items: items, block\(64, 4, 1\), items\(4\);
void stencil(int j, int i, int n, float *a, const float *c) { a[j * n + i] = c[(j - 1) * n + i] + c[(j + 1) * n + i]; }
#pragma kgen kernel index(j, i) // plan: _items: items, block\(32, 8, 1\), items\(4\), 4 along x;
void update(int j, int i, int n, float *a, const float *c) { a[j * n + i] += c[j * n + i]; }
#pragma kgen kernel index(j, i) // plan: _items: items, block\(16, 16, 1\).*'i', is not the contiguous one in 'c'$
void transpose(int j, int i, int n, float *a, const float *c) { a[j * n + i] = c[i * n + j]; }
#pragma kgen kernel index(j, i) // plan: shortest_path +shortest_path_kgen: .*cannot prove that its loads miss its stores
void shortest_path(int j, int i, int k, int n, float *a) { a[j * n + i] = a[j * n + k] + a[k * n + i]; }
#pragma kgen kernel // plan: interleaved +interleaved_kgen_restrict: one call.*if the arrays do not overlap
void interleaved(int i, float *a, const float *c) { for (int m = 0; m < 3; m++) a[3 * i + m] += c[3 * i + m]; }
#pragma kgen kernel index(j, i) // plan: triangle +triangle_kgen_restrict: .*it has a loop of its own
void triangle(int j, int i, int n, float *a, const float *c) { if (i > j) return; for (int k = 0; k < n; k++) a[j * n + i] += c[j * n + k] * c[k * n + i]; }
#pragma kgen kernel index(j, i) items(1) // plan: one_item +one_item_kgen_restrict
void one_item(int j, int i, int n, float *a, const float *c) { for (int k = 0; k < n; k++) a[j * n + i] += c[k]; }
#pragma kgen kernel index(j, i) min_blocks(8) // plan: capped +capped_kgen: .*leave few registers
void capped(int j, int i, int n, float *a, const float *c) { a[j * n + i] = c[j * n + i + 1]; }
#pragma kgen kernel // plan: not_followed +not_followed_kgen_items: [^;]*restrict lifted
void not_followed(int i, float *__restrict__ a, const float *__restrict__ c) { a[i] = [next = i + 1, c] { return c[next]; }(); }

// Advice, and the same kernels once it is taken

#pragma kgen kernel // plan: cannot bound the subscripts of 'c'.*faster: declare 'c' restrict
void gather(int i, float *a, const float *c, const int *from) { a[i] = c[from[i]]; }
#pragma kgen kernel // plan: gather_taken +gather_taken_kgen_items: .*if the arrays do not overlap
void gather_taken(int i, float *a, const float *__restrict__ c, const int *from) { a[i] = c[from[i]]; }
#pragma kgen kernel index(i, j, k) // plan: 'k', is not the contiguous one in 'a'.*faster: write index\(k, j, i\)
void backwards(int i, int j, int k, int n, float *a) { a[(k * n + j) * n + i] = 0; }
#pragma kgen kernel index(k, j, i) // plan: can start together$
void backwards_taken(int i, int j, int k, int n, float *a) { a[(k * n + j) * n + i] = 0; }
#pragma kgen kernel index(j, i) // plan: faster: write index\(i, j\)
void short_rows(int j, int i, float *a) { a[i * 4 + j] = 0; }
#pragma kgen kernel // plan: nvcc can get wrong.*faster: keep what it stores in a local variable
void reads_back(int i, float *a, float *b, const float *c) { a[i] = c[i + 1]; if (c[i] < 9) b[i] = c[i] > 0 ? a[i] : c[i]; }
#pragma kgen kernel // plan: reads_back_taken +reads_back_taken_kgen_items
void reads_back_taken(int i, float *a, float *b, const float *c) { const float next = c[i + 1]; a[i] = next; if (c[i] < 9) b[i] = c[i] > 0 ? next : c[i]; }
__device__ float weights[8];
#pragma kgen kernel // plan: it reads the global 'weights'.*faster: declare the pointers restrict
void weighted(int i, float *a) { if (a[i] > 0) a[i] = weights[i & 7]; }
#pragma kgen kernel // plan: weighted_taken +weighted_taken_kgen_items
void weighted_taken(int i, float *__restrict__ a) { if (a[i] > 0) a[i] = weights[i & 7]; }
