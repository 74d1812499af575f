// Updates that choose by the running value. NOLINTFILE: many are wrong on purpose.
// Each expectation stays on the line that it is about.
// clang-format off
#include <algorithm>
#include <float.h>
#include <limits.h>
#include <limits>
#include <math.h>

static const double safety = 0.5;
static const float huge = 1e30f;
struct Point { float x, y; int kind; };

struct Box { float low = huge, high = -huge; };
void empty(Box *b) { *b = Box{}; }
void unite(Box *b, const Box *o) { b->low = fminf(b->low, o->low); b->high = fmaxf(b->high, o->high); }

struct Box3 { double low[3], high[3]; };
void empty3(Box3 *b) { for (int k = 0; k < 3; k++) { b->low[k] = std::numeric_limits<double>::infinity(); b->high[k] = -DBL_MAX; } }
void unite3(Box3 *b, const Box3 *o) { for (int k = 0; k < 3; k++) { b->low[k] = std::min(b->low[k], o->low[k]); b->high[k] = std::max(b->high[k], o->high[k]); } }

struct Best { float value; int at, count; };
void no_best(Best *b) { *b = {-INFINITY, -1, 0}; }
void keep_best(Best *b, const Best *o) { if (o->value > b->value) { b->value = o->value; b->at = o->at; } b->count += o->count; }
void keep_first(Best *b, const Best *o) { if (o->value > b->value || (o->value == b->value && o->at < b->at)) *b = *o; }
void count_ties(Best *b, const Best *o) { if (o->value > b->value) *b = *o; else if (o->value == b->value) b->count += o->count; }
void keep_found(Best *b, const Best *o) { if (o->at >= 0 && (b->at < 0 || o->value > b->value)) *b = *o; }

struct Two { int first, second; };
void no_two(Two *t) { t->first = t->second = INT_MAX; }
void insert(Two *t, int v) { if (v < t->first) { t->second = t->first; t->first = v; } else if (v < t->second) t->second = v; }
void least_two(Two *t, const Two *o) { insert(t, o->first); insert(t, o->second); }

struct Kahan { float sum, error; };
void no_sum(Kahan *k) { *k = {}; }
void add_to(Kahan *k, float x) { const float y = x - k->error, t = k->sum + y; k->error = (t - k->sum) - y; k->sum = t; }
void add_sums(Kahan *k, const Kahan *o) { add_to(k, o->sum); add_to(k, -o->error); }

struct Moments { long n; float mean, squares; };
void no_moments(Moments *m) { *m = {}; }
void pool(Moments *m, const Moments *o) { if (!o->n) return; const long n = m->n + o->n; const float d = o->mean - m->mean; m->squares += o->squares + d * d * m->n * o->n / n; m->mean += d * o->n / n; m->n = n; }

struct Softmax { float peak, sum; };
void no_terms(Softmax *s) { *s = {-FLT_MAX, 0}; }
void add_terms(Softmax *s, const Softmax *o) { const float p = fmaxf(s->peak, o->peak); s->sum = s->sum * expf(s->peak - p) + o->sum * expf(o->peak - p); s->peak = p; }

struct Bins { int count[4]; int most; };
void no_bins(Bins *b) { *b = {}; }
void add_bins(Bins *b, const Bins *o) { for (int k = 0; k < 4; k++) b->count[k] += o->count[k]; b->most = std::max(b->most, o->most); }

// Wrong

#pragma kgen kernel reduce(max: m)
void otherwise(int i, const double *x, double *m) { if (x[i] > *m) *m = x[i]; else if (-x[i] > *m) *m = -x[i]; } // error: 'm' would differ from a serial loop's.*'else'
#pragma kgen kernel reduce(min: m)
void halved(int i, const double *dt, double *m) { if (dt[i] < *m) *m = safety * dt[i]; } // error: would differ
#pragma kgen kernel reduce(min: m)
void halved_by_a_function(int i, const double *dt, double *m) { if (dt[i] < *m) *m = fmin(*m, dt[i] / 2); } // error: would differ
#pragma kgen kernel reduce(min: m)
void root(int i, const Point *points, int n, float *m) { const Point p = points[i]; for (int k = 0; k < n; k++) { const float d = p.x * p.x + k; if (p.kind == 1234 && d < *m) *m = sqrtf(d); } } // error: would differ
#pragma kgen kernel index(j, i) reduce(min: m)
void pairs(int j, int i, const float *x, float *m) { const float d = erff(x[i] - x[j]); if (i != j && i > 500 && d < *m) *m = d / 2; } // error: would differ
#pragma kgen kernel reduce(max: m)
void signed_peak(int i, const float *x, float *m) { if (fabsf(x[i]) > *m) *m = x[i]; } // error: would differ
#pragma kgen kernel reduce(max: m)
void one_more(int i, const int *x, int &m) { m = x[i] > m ? x[i] + 2 : m; } // error: would differ
#pragma kgen kernel reduce(|: m)
void first_error(int i, const int *error, int *m) { if (*m == 0) *m = error[i]; } // error: would differ
#pragma kgen kernel reduce(min: m)
void sentinel(int i, const int *x, int *m) { if (x[i] && *m == -1) *m = i; } // error: would differ
#pragma kgen kernel reduce(max: m)
void as_unsigned(int i, const size_t *start, int *m) { const size_t n = start[i + 1] - start[i]; if (n > *m) *m = n; } // error: would differ.*unsigned
#pragma kgen kernel reduce(&: m)
void waits_for_one(int i, const int *x, int *m) { if (*m == 1) *m = x[i] > 0; } // error: would differ
#pragma kgen kernel reduce(+: s)
void reset(int i, const int *x, int *s) { *s += x[i]; if (x[i] < 0) *s = 0; } // error: would differ
#pragma kgen kernel reduce(min: m)
void raised(int i, const int *x, int *m) { if (x[i] && *m < 100) *m = 100; } // error: would differ
#pragma kgen kernel reduce(max: m)
void flag_bit(int i, int *m) { *m |= i == 2; } // error: would differ
#pragma kgen kernel reduce(max: m)
void flag_or(int i, const float *x, int *m) { *m = *m || x[i] > 0; } // error: would differ
#pragma kgen kernel reduce(unite, empty: b)
void one_side(int i, const float *x, Box *b) { if (x[i] < b->low) b->low = x[i]; else if (x[i] > b->high) b->high = x[i]; } // error: would differ
#pragma kgen kernel reduce(unite3, empty3: b)
void one_side3(int i, const double *x, Box3 *b) { for (int k = 0; k < 3; k++) { const double v = x[3 * i + k]; if (v < b->low[k]) b->low[k] = v; else if (v > b->high[k]) b->high[k] = v; } } // error: would differ
#pragma kgen kernel reduce(keep_best, no_best: b)
void improvements(int i, const float *x, Best *b) { if (x[i] > b->value) { b->value = x[i]; b->at = i; b->count++; } } // error: would differ
#pragma kgen kernel reduce(add_sums, no_sum: k)
void decaying(int i, const float *x, Kahan *k) { k->sum = 0.9f * k->sum + x[i]; } // error: would differ
#pragma kgen kernel reduce(add_bins, no_bins: b)
void fullest_bin(int i, const int *key, Bins *b) { b->most = std::max(b->most, ++b->count[key[i]]); } // error: would differ

// Right

#pragma kgen kernel reduce(max: m)
void magnitude(int i, const float *x, float *m) { if (x[i] > *m || -x[i] > *m) *m = x[i] < 0 ? -x[i] : x[i]; } // quiet
#pragma kgen kernel reduce(max: m)
void distance(int i, const double *x, const double *y, float *m) { if (fabs(x[i] - y[i]) > *m) *m = fabs(y[i] - x[i]); } // quiet
#pragma kgen kernel reduce(max: m, k)
void longest(int i, const size_t *start, unsigned *m, int *k) { const size_t n = start[i + 1] - start[i]; if (n > *m) *m = n; if ((int)n > *k) *k = n; } // quiet
#pragma kgen kernel reduce(max: m)
void twice(int i, const float *x, float *m) { if (erff(x[i]) > *m) *m = erff(x[i]); } // quiet
#pragma kgen kernel reduce(min: m)
void none_yet(int i, const int *x, int *m) { const int v = x[i] ? i : INT_MAX; *m = *m < 0 ? v : std::min(*m, v); } // quiet
#pragma kgen kernel reduce(max: m)
void cut(int i, const float *x, int *m) { if (x[i] > *m) *m = x[i]; } // quiet
#pragma kgen kernel reduce(min: a, b, c)
void first_hit(int i, const int *x, int *a, long *b, int *c) { if (x[i] && i < *a) *a = i; if (x[i] && (*b < 0 || i < *b)) *b = i; if (x[i] && *c == INT_MAX) *c = i; } // quiet
#pragma kgen kernel reduce(|: a) reduce(max: b, c) reduce(min: d, e)
void flags(int i, const float *x, int *a, int *b, bool *c, int *d, int *e) { if (!*a) *a = x[i] > 0; if (x[i] > 0 && *b < 1) *b = 1; *c = *c || x[i] > 0; *d = *d && x[i] > 0; *e &= x[i] > 0; } // quiet
#pragma kgen kernel reduce(unite, empty: b)
void both_sides(int i, const float *x, Box *b) { if (x[i] < b->low) b->low = x[i]; if (x[i] > b->high) b->high = x[i]; } // quiet
#pragma kgen kernel reduce(unite, empty: b)
void starts_itself(int i, const float *x, Box *b) { if (b->low > b->high) b->low = b->high = x[i]; else if (x[i] < b->low) b->low = x[i]; else if (x[i] > b->high) b->high = x[i]; } // quiet
#pragma kgen kernel reduce(unite3, empty3: b)
void some_axes(int i, int n, const double *x, Box3 *b) { for (int k = 0; k < n; k++) { b->low[k] = fmin(b->low[k], x[n * i + k]); b->high[k] = fmax(b->high[k], x[n * i + k]); } } // quiet
#pragma kgen kernel reduce(keep_best, no_best: b)
void argmax(int i, const float *x, Best *b) { if (x[i] > b->value) { b->value = x[i]; b->at = i; } b->count++; } // quiet
#pragma kgen kernel reduce(keep_best, no_best: b)
void counts_by_assignment(int i, const float *x, Best *b) { if (x[i] >= b->value) *b = {x[i], i, 0}; b->count = 1; } // quiet
#pragma kgen kernel reduce(keep_first, no_best: b)
void by_the_combiner(int i, const float *x, Best *b) { const Best own = {x[i], i, 0}; keep_first(b, &own); } // quiet
#pragma kgen kernel reduce(keep_found, no_best: b)
void by_name(int i, const float *x, const int *name, Best *b) { if (b->at < 0 || x[i] > b->value) *b = {x[i], name[i], 0}; } // quiet
#pragma kgen kernel reduce(min: m)
void least_name(int i, const int *name, int *m) { if (*m < 0 || name[i] < *m) *m = name[i]; } // quiet
#pragma kgen kernel reduce(count_ties, no_best: b)
void ties(int i, const float *x, Best *b) { if (x[i] > b->value) *b = {x[i], i, 1}; else if (x[i] == b->value) b->count++; } // quiet
#pragma kgen kernel reduce(least_two, no_two: t)
void runner_up(int i, const int *x, Two *t) { insert(t, x[i]); } // quiet
#pragma kgen kernel reduce(add_sums, no_sum: k)
void compensated(int i, const float *x, Kahan *k) { add_to(k, expf(3 * x[i]) / 7); } // quiet
#pragma kgen kernel reduce(pool, no_moments: m)
void welford(int i, const float *x, Moments *m) { if (x[i] > 1000) return; const float d = x[i] - m->mean; m->mean += d / ++m->n; m->squares += d * (x[i] - m->mean); } // quiet
#pragma kgen kernel reduce(add_terms, no_terms: s)
void softmax(int i, const float *x, Softmax *s) { if (x[i] > s->peak) { s->sum = s->sum * expf(s->peak - x[i]) + 1; s->peak = x[i]; } else s->sum += expf(x[i] - s->peak); } // quiet
#pragma kgen kernel reduce(add_bins, no_bins: b)
void histogram(int i, const int *key, Bins *b) { b->count[key[i]]++; b->most = std::max(b->most, key[i]); } // quiet
