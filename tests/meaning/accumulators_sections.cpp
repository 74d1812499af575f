// Uses of the accumulators of p[0:N]. NOLINTFILE: many are wrong on purpose.
// clang-format off
#include <algorithm>
#include <string.h>

struct Best { float value; int at; int seen[4]; };
void start_best(Best *b) { *b = {INFINITY, -1}; }
void keep_best(Best *b, const Best *o) { if (o->value < b->value) { b->value = o->value; b->at = o->at; } for (int k = 0; k < 4; k++) b->seen[k] += o->seen[k]; }
void add_at(float *p, int k, float x) { p[k] = p[k] + x; }

// Right

#pragma kgen kernel reduce(+: p[0:8])
void counts(int i, const int *key, int *p) { p[key[i]]++; p[key[i] / 2] = p[key[i] / 2] + 1; p[7] -= 2; *p += 1; } // quiet
#pragma kgen kernel reduce(+: p[0:8])
void by_helpers(int i, const float *x, float p[8]) { add_at(p, i % 8, x[i]); add_at(p, int(x[i]), 1); p[int(x[i] * 2)] = p[int(x[i] * 2)] + 1; } // quiet
#pragma kgen kernel reduce(+: p[0:100])
void in_loops(int i, int n, const float *x, float *p) { for (int k = 0; k < n; k++) p[k] = p[k] + x[k]; float t = p[i % 100]; for (int k = 0; k < n; k++) t += x[k]; p[i % 100] = t; } // quiet
#pragma kgen kernel reduce(max: a[0:8], b[0:8]) reduce(min: c[0:8])
void extremes(int i, const int *key, const float *x, float *a, float *b, float *c) { if (x[i] > a[key[i]]) a[key[i]] = x[i]; b[key[i]] = std::max(b[key[i]], x[i]); c[key[i]] = x[i] < c[key[i]] ? x[i] : c[key[i]]; } // quiet
#pragma kgen kernel reduce(||: p[0:8])
void seen(int i, const int *key, bool *p) { p[key[i]] = true; p[0] = p[0] || key[i] > 3; } // quiet
#pragma kgen kernel reduce(keep_best, start_best: p[0:8])
void best_of_each(int i, const int *key, const float *x, Best *p) { Best &b = p[key[i]]; if (x[i] < b.value) { b.value = x[i]; b.at = i; } b.seen[i & 3]++; } // quiet
#pragma kgen kernel reduce(+: p[0:3])
void assigned(int i, const float *x, float *p) { memcpy(p, x + 3 * i, 3 * sizeof *p); } // quiet

// Outside

#pragma kgen kernel reduce(+: p[0:4])
void past_the_end(int i, int *p) { p[4]++; } // error: outside the 4 accumulators of the reduction's 'p'.*from 0 to 3
#pragma kgen kernel reduce(+: p[0:4])
void before_the_start(int i, int *p) { p[-1] += 1; } // error: outside the 4 accumulators
#pragma kgen kernel reduce(+: p[0:4])
void one_round_too_many(int i, int *p) { for (int k = 0; k <= 4; k++) p[k] += k; } // error: outside the 4 accumulators
#pragma kgen kernel reduce(+: p[0:4])
void cleared(int i, int *p) { memset(p, 0, 5 * sizeof *p); } // error: outside the 4 accumulators

// From one element into another

#pragma kgen kernel reduce(+: p[0:4])
void neighbour(int i, int *p) { p[1] = p[0] + 1; } // error: one element of the reduction's 'p' may go into another
#pragma kgen kernel reduce(+: p[0:8])
void other_key(int i, const int *a, const int *b, int *p) { p[a[i]] = p[b[i]] + 1; } // error: may go into another.*local variable
#pragma kgen kernel reduce(+: p[0:8])
void changed_key(int i, const int *a, int *p) { int k = a[i]; const int t = p[k]; k = a[i + 1]; p[k] = t + 1; } // error: may go into another
#pragma kgen kernel reduce(+: p[0:40])
void carried(int i, int *p) { int t = 0; for (int k = 0; k < 40; k++) { const int own = p[k]; p[k] = t + 1; t = own; } } // error: may go into another
#pragma kgen kernel reduce(min: p[0:2])
void argmin(int i, const int *x, int *p) { if (x[i] < p[0]) { p[0] = x[i]; p[1] = i; } } // error: may go into another.*reducer
#pragma kgen kernel reduce(max: p[0:2])
void of_both(int i, const int *x, int *p) { p[0] = std::max(p[0], p[1]); } // error: may go into another

// As for one accumulator

#pragma kgen kernel reduce(+: p[0:8])
void placed(int i, const int *key, int *out, int *p) { out[p[key[i]]++] = i; } // error: running value of the reduction's 'p'
#pragma kgen kernel reduce(+: p[0:8])
void product(int i, const int *key, int *p) { p[key[i]] *= 2; } // error: operator cannot combine
#pragma kgen kernel reduce(+: p[0:8])
void saturating(int i, const int *key, int *p) { if (p[key[i]] < 100) p[key[i]]++; } // error: operator cannot combine
#pragma kgen kernel reduce(min: p[0:8])
void wrong_way(int i, const int *key, const float *x, float *p) { if (x[i] > p[key[i]]) p[key[i]] = x[i]; } // error: operator cannot combine
#pragma kgen kernel reduce(min: p[0:8])
void halved(int i, const int *key, const float *x, float *p) { if (x[i] < p[key[i]]) p[key[i]] = x[i] / 2; } // error: 'p' would differ
#pragma kgen kernel reduce(+: p[0:8], n)
void into_a_scalar(int i, int *p, int *n) { *n += p[0]++; } // error: running value of the reduction's 'p'
#pragma kgen kernel reduce(+: p[0:8], n)
void by_a_scalar(int i, int *p, int *n) { p[++*n & 7]++; } // error: running value of the reduction's 'n'
#pragma kgen kernel reduce(+: p[0:8])
void atomic(int i, int *p) { atomicAdd(&p[i & 7], 1); } // error: private to a call
