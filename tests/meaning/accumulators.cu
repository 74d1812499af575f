// Uses of a reduction's accumulator. NOLINTFILE: many are wrong on purpose.
// Each expectation stays on the line that it is about.
// clang-format off
#include <algorithm>
#include <string.h>

struct Best { float value; int at; };
struct Bins { int count[8]; };
void start_best(Best *b) { *b = {INFINITY, -1}; }
void keep_best(Best *b, const Best *o) { if (o->value < b->value) *b = *o; }
void start_bins(Bins *b) { *b = {}; }
void add_bins(Bins *b, const Bins *o) { for (int k = 0; k < 8; k++) b->count[k] += o->count[k]; }
template <class T> void add_to(T &total, T value) { total = total + value; }
int take_next(int *n) { return (*n)++; } // quiet

// Overruns

#pragma kgen kernel reduce(+: sum)
void copied(int i, float *sum) { float *p = sum; p[i % 2] += 1; } // error: 'sum' is one value
#pragma kgen kernel reduce(+: sum)
void by_address(int i, float &sum) { (&sum)[i & 1] += 1; } // error: 'sum' is one value
#pragma kgen kernel reduce(+: sum)
void walked(int i, int n, float *sum) { for (float *p = sum; p < sum + n; p++) *p += 1; } // error: 'sum' is one value
#pragma kgen kernel reduce(+: sum)
void widened(int i, float *sum) { *(double *)sum += 1; } // error: 'sum' is one value
#pragma kgen kernel reduce(add_bins, start_bins: bins)
void past_the_struct(int i, Bins *bins) { bins[1].count[0]++; } // error: 'bins' is one value
#pragma kgen kernel reduce(+: sum)
void cleared(int i, float *sum) { memset(sum, 0, 2 * sizeof *sum); } // error: 'sum' is one value
#pragma kgen kernel reduce(+: sum)
void declared(int i, float sum[2]) { *sum += 1; } // error: 'sum' is one value

// The running value decides something else

#pragma kgen kernel reduce(+: n)
void compact(int i, const float *x, float *out, int *n) { if (x[i] > 0) out[(*n)++] = x[i]; } // error: running value of the reduction's 'n'.*reducer.*scan
#pragma kgen kernel reduce(+: n)
void in_a_helper(int i, float *out, int *n) { out[take_next(n)] = 1; } // error: running value
#pragma kgen kernel reduce(+: sum)
void prefix(int i, const float *x, float *out, float &sum) { sum += x[i]; out[i] = sum; } // error: running value
#pragma kgen kernel reduce(+: sum)
void scaled(int i, float *x, float *sum) { const float old = *sum; *sum += x[i]; x[i] = sqrtf(old) / 2; } // error: running value
#pragma kgen kernel reduce(min: m)
void argmin(int i, const float *v, float *m, int *at) { if (v[i] < *m) { *m = v[i]; *at = i; } } // error: running value.*reduce\(combine, init: m\)
#pragma kgen kernel reduce(min: m) reduce(max: at)
void two_results(int i, const float *v, float *m, int *at) { if (v[i] < *m) { *m = v[i]; *at = i; } } // error: running value of the reduction's 'm'
#pragma kgen kernel reduce(max: m)
void early_return(int i, const int *v, int *m, int *at) { if (v[i] <= *m) return; *m = v[i]; at[i] = 1; } // error: running value
#pragma kgen kernel reduce(max: m)
void by_a_flag(int i, const int *v, int *m, int *at) { int is_new = 0; if (v[i] > *m) { *m = v[i]; is_new = 1; } at[i] = is_new; } // error: running value
#pragma kgen kernel reduce(+: n)
void after_a_loop(int i, int k, int *out, int *n) { for (int j = 0; j < k; j++) ++*n; out[i] = *n; } // error: running value
#pragma kgen kernel reduce(+: n, sum)
void mean(int i, const float *x, int *n, float *sum) { *n += 1; *sum += x[i] / *n; } // error: running value of the reduction's 'n'
#pragma kgen kernel reduce(keep_best, start_best: best)
void records(int i, const float *v, Best *best, Best *out) { if (v[i] < best->value) *best = {v[i], i}; out[i] = *best; } // error: running value
#pragma kgen kernel reduce(+: n)
void to_an_atomic(int i, int *out, int *n) { atomicMax(out, ++*n); } // error: running value
#pragma kgen kernel reduce(+: sum)
void atomic(int i, float *sum) { atomicAdd(sum, 1.0f); } // error: private to a call
#pragma kgen kernel reduce(+: n)
void in_a_struct(int i, Best *out, int *n) { Best b; b.at = ++*n; b.value = 0; out[i] = b; } // error: running value
#pragma kgen kernel reduce(+: n)
void as_a_bound(int i, int *out, int *n) { int k = 0; while (k < *n) k++; out[i] = k; ++*n; } // error: running value
#pragma kgen kernel reduce(+: n)
void into_a_local(int i, int *out, int *n) { int t[4] = {}; t[++*n & 3] = 1; out[i] = t[0]; } // error: running value

// Another operator than the clause's

#pragma kgen kernel reduce(+: s)
void product(int i, const float *x, float *s) { *s *= x[i]; } // error: operator cannot combine
#pragma kgen kernel reduce(+: s)
void horner(int i, const int *x, int *s) { *s = 10 * *s + x[i]; } // error: operator cannot combine
#pragma kgen kernel reduce(+: s)
void alternating(int i, const float *x, float *s) { *s = x[i] - *s; } // error: operator cannot combine
#pragma kgen kernel reduce(+: s)
void saturating(int i, int *s) { if (*s < 100) ++*s; } // error: operator cannot combine
#pragma kgen kernel reduce(+: s)
void norm(int i, const float *x, float *s) { *s = hypotf(*s, x[i]); } // error: operator cannot combine
#pragma kgen kernel reduce(+: s)
void sum_of_max(int i, const float *x, float *s) { *s = fmaxf(*s, x[i]); } // error: operator cannot combine
#pragma kgen kernel reduce(max: m)
void max_of_sum(int i, const float *x, float *m) { *m += x[i]; } // error: operator cannot combine
#pragma kgen kernel reduce(min: m)
void wrong_way(int i, const float *x, float *m) { if (x[i] > *m) *m = x[i]; } // error: operator cannot combine
#pragma kgen kernel reduce(max: m)
void wrong_choice(int i, const int *x, int *m) { *m = *m < x[i] ? *m : x[i]; } // error: operator cannot combine
#pragma kgen kernel reduce(max: m)
void wrong_function(int i, const int *x, int *m) { *m = min(*m, x[i]); } // error: operator cannot combine
#pragma kgen kernel reduce(max: m)
void magnitudes(int i, const float *x, float *m) { if (fabsf(x[i]) > fabsf(*m)) *m = x[i]; } // error: operator cannot combine
#pragma kgen kernel reduce(+: n)
void truncated(int i, const float *x, int *n) { *n += x[i]; } // error: floating-point number that may have a fraction.*result's type
#pragma kgen kernel reduce(+: n)
void half_or_one(int i, const float *x, int *n) { *n += x[i] > 0 ? 1.f : -0.5f; } // error: may have a fraction
#pragma kgen kernel reduce(max: m)
void bits_for_max(int i, const unsigned *x, unsigned *m) { *m |= x[i]; } // error: operator cannot combine
#pragma kgen kernel reduce(&: m)
void min_for_bits(int i, const int *x, int *m) { *m = min(*m, x[i]); } // error: operator cannot combine
#pragma kgen kernel reduce(+: s)
void narrowed(int i, const int *x, int *s) { *s = (unsigned char)(*s + x[i]); } // error: operator cannot combine
#pragma kgen kernel reduce(+: s)
void rounded(int i, const float *x, float *s) { *s = floorf(*s + x[i]); } // error: operator cannot combine
#pragma kgen kernel reduce(+: s)
void intrinsic(int i, const float *x, float *s) { *s = __fmul_rn(*s, x[i]); } // error: operator cannot combine
#pragma kgen kernel reduce(max: m)
void takes_another(int i, const int *x, int *m) { if (x[i] > *m) *m = i; } // error: operator cannot combine

// Right

#pragma kgen kernel reduce(+: s)
void sums(int i, int n, float *x, float *s) { *s = x[i] + *s; *s -= 0.5 * x[i]; *s = fmaf(x[i], 2, *s); add_to(*s, 1.0f); if (n) *s += 1; x[i] = 0; } // quiet
#pragma kgen kernel reduce(+: s)
void through_a_local(int i, int n, float *x, double *s) { double t = *s; for (int k = 0; k < n; k++) { if (x[k] < 0) break; t += x[k]; } *s = t; } // quiet
#pragma kgen kernel reduce(+: s)
void assigned(int i, float *x, float *s) { *s = x[i]; *s *= 2; x[i] = *s; } // quiet
#pragma kgen kernel reduce(min: lo) reduce(max: hi)
void extremes(int i, float *x, float *lo, float *hi) { if (x[i] < *lo) *lo = x[i]; *hi = *hi >= x[i] ? *hi : x[i]; x[i] = 0; } // quiet
#pragma kgen kernel reduce(min: lo) reduce(max: hi)
void by_functions(int i, int *x, int *lo, float *hi) { *lo = min(std::min(*lo, x[i]), i); *hi = std::max(fmaxf(1, *hi), 2.0f); x[i] = 0; } // quiet
#pragma kgen kernel reduce(max: m)
void with_nan(int i, int n, float *x, float *m) { for (int k = 0; k < n; k++) { const float v = x[i * n + k]; if (v != v || v > *m) *m = v; x[i * n + k] = 0; } } // quiet
#pragma kgen kernel reduce(min: m)
void pruned(int i, const float *bound, const float *cost, float *m) { if (bound[i] >= *m) return; *m = fminf(*m, cost[i]); } // quiet
#pragma kgen kernel reduce(max: m)
void skipping(int i, int n, int *x, int *m) { for (int k = 0; k < n; k++) { if (x[k] <= *m) continue; *m = x[k]; } x[n + i] = 1; } // quiet
#pragma kgen kernel reduce(|: any) reduce(&: all) reduce(^: odd)
void logic(int i, int *x, bool *any, int *all, unsigned *odd) { *any = *any || x[i]; *all = *all && x[i]; *odd ^= x[i]; x[i] = 0; } // quiet
#pragma kgen kernel reduce(*: p, all)
void products(int i, const float *x, double *p, int *all) { *p = *p * x[i] / 2; *all = *all && x[i] > 0; } // quiet
#pragma kgen kernel reduce(keep_best, start_best: best)
void reducer(int i, float *v, Best *best) { if (v[i] < best->value) { best->value = v[i]; best->at = i; } v[i] = 0; } // quiet
#pragma kgen kernel reduce(add_bins, start_bins: bins)
void histogram(int i, int *key, Bins *bins) { bins->count[key[i]]++; key[i] = 0; } // quiet
#pragma kgen kernel reduce(*: d) reduce(^: odd)
void signs(int i, const float *x, float *d, bool *odd) { if (x[i] < 0) { *d = -*d; *odd = !*odd; } } // quiet
#pragma kgen kernel reduce(max: any)
void truths(int i, const float *x, unsigned *any) { *any |= x[i] > 0 && x[i] < 1; } // quiet
#pragma kgen kernel reduce(+: n)
void whole_floats(int i, const float *x, long *n) { *n += x[i] > 5 ? 1.f : 0.f; *n -= 2 * floor(x[i]); *n = *n + (double)i + roundf(x[i]); } // quiet
#pragma kgen kernel reduce(+: s)
void from_openmp(int i, const float *x, float *s) {
#pragma omp atomic
    *s += x[i]; } // quiet
#pragma kgen kernel reduce(+: s)
void copied_in(int i, const float *x, float *s) { const float t = __fadd_rn(*s, x[i]); memcpy(s, &t, sizeof t); } // quiet
#pragma kgen kernel reduce(min: m)
void step_with_floor(int i, const double *dt, double least, double *m) { if (dt[i] < *m) *m = fmax(dt[i], least); } // quiet
#pragma kgen kernel reduce(min: m)
void length_with_floor(int i, const int *n, int *m) { if (n[i] < *m) *m = n[i] < 2 ? 2 : n[i]; } // quiet
