// Stores to accumulators, for accumulators.test. NOLINTFILE: the capitals have a meaning.
// clang-format off
#include <algorithm>
#include <limits.h>

#pragma kgen kernel reduce(+: a, b, A, B, C)
void sums(int i, const int *x, int *a, int *b, int *A, int *B, int *C) { if (x[i]) *a += 1; *b = x[i] ? *b + 1 : *b; *A = x[i]; if (x[i]) *B = 1; *C = (x[i] ? 0 : *C) + 1; }
#pragma kgen kernel reduce(*: a, A)
void in_loops(int i, int n, const float *x, float *a, float *A) { float t = *a, u = *A; for (int k = 0; k < n; k++) { t *= x[k]; u = x[k] < 0 ? 1 : u * x[k]; } *a = t; *A = u; }
#pragma kgen kernel reduce(max: a, b, c, d, e, A, B)
void maxima(int i, const float *x, float *a, float *b, float *c, float *d, bool *e, float *A, int *B) { const float v = x[i]; if (v > *a) *a = v; *b = std::max(*b, v); if (v != v || v > *c) *c = v; if (i % 2 && v > *d) *d = v; if (v > 1) *e = true; if (i == 0 || v > *A) *A = v; if (v > 1) *B = 1; }
#pragma kgen kernel reduce(min: a, A)
void first(int i, const int *x, int *a, int *A) { if (x[i] && i < *a) *a = i; if (x[i] && *A == INT_MAX) *A = i; }
#pragma kgen kernel reduce(||: a, b, c, A) reduce(&&: d, e, f, B)
void logic(int i, const int *x, int *a, float *b, bool *c, bool *A, int *d, bool *e, bool *f, bool *B) { if (x[i]) { *a = 1; *b = 1; } *c = x[i] || *c; *A = x[i]; if (!x[i]) *d = 0; *e = *e && x[i]; *f = x[i] && *f; if (x[i]) *B = true; }
#pragma kgen kernel reduce(+: a[0:8], A[0:8]) reduce(max: b[0:8], B[0:8]) // plan: all 8 accumulators of 'A', because it assigns to one
void sections(int i, const int *k, const int *x, int *a, int *A, int *b, int *B) { a[k[i]]++; A[k[i]] = 1; if (x[i] > b[k[i]]) b[k[i]] = x[i]; if (i == 0 || x[i] > B[0]) B[0] = x[i]; }
