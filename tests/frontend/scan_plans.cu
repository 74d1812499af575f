// Scans that look like refused ones but are right, and the wrappers that scans get.
// clang-format off
#include <cassert>
#include <cstdio>

#pragma kgen kernel scan(+: s) final(f) // plan: _staged: staged, 4 elements at a time, block\(256, 1, 1\), items\(32\).*_items: .*items\(32\).*items\(8\)
void exclusive(long i, bool f, const float *x, float *out, float *s) { if (f) out[i] = *s; *s += x[i]; }

#pragma kgen kernel scan(+: s) final(f) // plan: _staged: staged, 2 elements at a time, block\(256, 1, 1\), items\(16\)
void in_place(int i, bool f, double *a, double *s) { double t = a[i]; if (f) a[i] = *s; *s += t; }

#pragma kgen kernel scan(+: n) final(f) // plan: compacts +compacts_kgen_items: .*by a vote
void compacts(long i, bool f, const float *x, float *out, long *n) { if (x[i] > 0 && f) out[*n] = x[i]; *n += x[i] > 0; }

#pragma kgen kernel scan(+: n) final(f) // plan: branches +branches_kgen_items: .*by a vote
void branches(int i, bool f, const int *x, int *__restrict__ out, int *n) { if (x[i] < 0) return; if (f) out[*n] = i; ++*n; }

#pragma kgen kernel scan(+: n) final(f) // plan: by a vote
void remainders(int i, bool f, const unsigned *x, int *out, long *n) { if (f) out[*n] = i; *n += x[i] % 2; }

#pragma kgen kernel scan(+: n) final(f) // plan: earlier tiles$
void signed_remainders(int i, bool f, const int *x, int *out, long *n) { if (f) out[*n] = i; *n += x[i] % 2; }

#pragma kgen kernel scan(+: n) final(f) // plan: earlier tiles$
void counts_two(int i, bool f, const int *x, int *out, int *n) { if (f) out[*n] = i; *n += (x[i] > 0) + (x[i] > 5); }

#pragma kgen kernel scan(+: n) final(f) // quiet
void appends(int i, bool f, int tail, int *queue, int *n) { int v = queue[i]; if (f && v) queue[tail + *n] = v - 1; *n += v != 0; }

#pragma kgen kernel scan(+: n) final(f) // plan: few indices per thread, because it has a loop
void expands(int i, bool f, const int *length, int *out, int *n) { if (f) for (int k = 0; k < length[i]; k++) out[*n + k] = i; *n += length[i]; }

#pragma kgen kernel scan(+: s) final(f) // quiet
void returns_early(int i, bool f, const int *x, int *out, int *s) { *s += x[i]; if (!f) return; out[i] = *s; out[i] *= 2; }

#pragma kgen kernel scan(+: s) final(f) // quiet
void reports(int i, bool f, int *hits, int *s) { *s += i; if (f) { atomicAdd(hits, *s); printf("%d\n", *s); } }

#pragma kgen kernel scan(+: s) final(f) // quiet
void asserts(int i, bool f, const int *x, int *out, int *s) { assert(x[i] >= 0); *s += x[i]; if (f) out[i] = *s; }

#pragma kgen kernel scan(min: m) final(f) // quiet
void least_so_far(int i, bool f, const float *x, float *out, float *m) { if (x[i] < *m) *m = x[i]; if (f) out[i] = *m; }

#pragma kgen kernel scan(+: s) final(f) // quiet
void sums_rows(int r, bool f, int n, const float *a, float *out, float *s) { if (f) out[r] = *s; for (int c = 0; c < n; c++) *s += a[r * n + c]; }

#pragma kgen kernel scan(+: s) final(f) // quiet
void rows_in_place(int r, bool f, int n, float *a, float *s) { for (int c = 0; c < n; c++) { float t = a[r * n + c]; if (f) a[r * n + c] = *s; *s += t; } }

#pragma kgen kernel scan(+: n) final(f) // quiet
void asserts_late(int i, bool f, int room, const int *x, int *out, int *n) { if (f && x[i]) { assert(*n < room); out[*n] = i; } *n += x[i] != 0; }

#pragma kgen kernel scan(max: m) final(f) // quiet
void run_start(int i, bool f, const int *x, int *out, int *m) { if (i == 0) *m = 0; else if (x[i] != x[i - 1]) *m = i; if (f) out[i] = *m; }

#pragma kgen kernel scan(min: m) final(f) // quiet
void next_mark(long i, bool f, int n, const int *x, int *out, int *m) { long j = n - 1 - i; *m = x[j] ? j : *m; if (f) out[j] = *m; }

#pragma kgen kernel scan(|: seen) final(f) // quiet
void sets_flag(int i, bool f, const int *x, int *out, int *seen) { if (x[i]) *seen = 1; if (f) out[i] = *seen; }
