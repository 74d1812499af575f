// What --explain says of functions that test for the edges of their range. NOLINTFILE
// clang-format off
#include "views.hpp"

// Guards

#pragma kgen kernel // plan: tail +tail_kgen_staged: staged, 4 elements.*away from the edges that it tests for
void tail(int i, int n, float *a, const float *c) { if (i < n) a[i] = c[i]; }
#pragma kgen kernel // plan: both_ends +both_ends_kgen_staged: .*c: .*may load c\[i - 1\].*away from the edges
void both_ends(int i, int n, float *a, const float *c) { a[i] = (i > 0 ? c[i - 1] : 0) + (i + 1 < n ? c[i + 1] : 0); }
#pragma kgen kernel // plan: unsigned_ends +unsigned_ends_kgen_staged: .*away from the edges
void unsigned_ends(size_t i, size_t n, float *a, const float *c) { if (i > 0 && i < n - 1) a[i] = c[i - 1] + c[i + 1]; }
#pragma kgen kernel index(j, i) // plan: border_returns +border_returns_kgen_staged: .*_staged_narrow: .*away from the edges
void border_returns(int j, int i, int m, int n, float *a, const float *c) { if (j == 0 || i == 0 || j == m - 1 || i == n - 1) return; a[j * n + i] = c[(j - 1) * n + i] + c[(j + 1) * n + i] + c[j * n + i + 1]; }
#pragma kgen kernel index(k, j, i) // plan: border_copies +border_copies_kgen_staged: .*away from the edges
void border_copies(int k, int j, int i, int n, float *a, const float *c) { const int at = (k * n + j) * n + i; a[at] = k > 0 && k < n - 1 && i > 0 ? c[at - n * n] + c[at + n * n] + c[at - 1] : c[at]; }
#pragma kgen kernel // plan: constant_size +constant_size_kgen_staged: .*away from the edges
void constant_size(int i, float *a, const float *c) { if (i < 1000000) a[i] = c[i]; }

// Clamps

#pragma kgen kernel // plan: clamped +clamped_kgen_staged: .*away from the edges
void clamped(int i, int n, float *a, const float *c) { a[i] = c[max(i - 1, 0)] + c[min(i + 1, n - 1)]; }
int clamp(int x, int last) { return x < 0 ? 0 : x > last ? last : x; }
#pragma kgen kernel index(j, i) // plan: clamped_views +clamped_views_kgen_staged: .*away from the edges
void clamped_views(int j, int i, int m, int n, View<float> a, View<const float> c) { float sum = 0; for (int d = -1; d <= 1; d++) sum += c(clamp(j + d, m - 1), clamp(i + d, n - 1)); a(j, i) = sum; }

// Periods

#pragma kgen kernel // plan: ring +ring_kgen_staged: .*away from the edges
void ring(int i, int n, float *a, const float *c) { a[i] = c[(i + n - 1) % n] + c[(i + 1) % n]; }
#pragma kgen kernel index(j, i) // plan: torus +torus_kgen_staged: .*away from the edges
void torus(int j, int i, int m, int n, float *a, const float *c) { a[j * n + i] = c[(j + 1) % m * n + i] + c[j * n + (i + n - 1) % n]; }
#pragma kgen kernel // plan: ring_loop +ring_loop_kgen_staged: .*away from the edges
void ring_loop(int i, int n, float *a, const float *c) { float sum = 0; for (int d = -1; d <= 1; d++) sum += c[((i + d) % n + n) % n]; a[i] = sum; }

// Not an edge

#pragma kgen kernel // plan: many_periods +many_periods_kgen_staged: .*why: adjacent calls
void many_periods(int i, int n, float *a, const float *c) { a[i] = c[i % n]; }
#pragma kgen kernel // plan: parity +parity_kgen_items: .*not staged, because a\[i\] is accessed only under a condition
void parity(int i, float *a) { if (i % 2) a[i] = 0; }
#pragma kgen kernel index(j, i) // plan: triangle +triangle_kgen_items: .*not staged, because a\[j\*n \+ i\] is accessed only under a condition
void triangle(int j, int i, int n, float *a) { if (i < j) a[j * n + i] = 0; }
#pragma kgen kernel // plan: size_in_memory +size_in_memory_kgen_items: .*not staged, because a\[i\] is accessed only under a condition
void size_in_memory(int i, const int *n, float *a) { if (i < *n) a[i] = 0; }
#pragma kgen kernel // plan: masked_inside +masked_inside_kgen_items: .*not staged, because
void masked_inside(int i, int n, float *a, const float *c) { if (i < n && c[i] > 0) a[i] = 0; }
#pragma kgen kernel // plan: only_at_the_edge +only_at_the_edge_kgen(_items)?: .*not staged, because
void only_at_the_edge(int i, float *a) { if (i == 0) a[i] = 0; }
#pragma kgen kernel index(j, i) // plan: odd_columns +odd_columns_kgen(_items)?: .*not staged, because
void odd_columns(int j, int i, int n, float *a) { if ((i + 1) % 2) a[j * n + i] = 0; }
#pragma kgen kernel // plan: first_hundred +first_hundred_kgen(_items)?: .*not staged, because
void first_hundred(int i, float *a) { if (i < 100) a[i] = 0; }
