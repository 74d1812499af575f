// An accumulator's running value, in constructs that kgen follows only in part.
// NOLINTFILE: many are wrong on purpose. Each expectation stays on the line that it is about.
// clang-format off
#include <algorithm>
#include <array>
#include <complex>
#include <stdint.h>
#include <string.h>

struct Logs { double &total; float *out; ~Logs() { *out = total; } }; // error: running value.*cannot follow
struct Keeps { double total; float *out; ~Keeps() { *out = total; } }; // error: running value.*cannot follow
struct Adds { double &total; double share; ~Adds() { total += share; } }; // quiet
struct Count { int n; };
struct Sum { float sum; void add(float x) { sum += x; } }; // quiet
struct Both : Count, Sum {};
void clear(Both *b) { b->n = 0; b->sum = 0; }
void add(Both *b, const Both *o) { b->n += o->n; b->sum += o->sum; }
void zero(std::complex<double> *z) { *z = 0; }
void add_complex(std::complex<double> *z, const std::complex<double> *o) { *z += *o; }

// It gets out

#pragma kgen kernel reduce(+: s)
void in_a_list(int i, float *y, float *s) { *s += 1; y[i] = std::min({*s, 1e9f}); } // error: running value
#pragma kgen kernel reduce(max: m)
void tested_in_a_list(int i, float *x, int *k, float *m) { if (x[i] > std::max({*m, 0.f})) k[i] = 1; } // error: running value
#pragma kgen kernel reduce(+: s)
void over_a_list(int i, float *y, double &s) { for (double v : {s, 1.0}) y[i] += v; } // error: running value
#pragma kgen kernel reduce(+: s)
void list_for_a_sum(int i, double *x, double &s) { s = std::max({s, x[i], 0.0}); } // error: operator cannot combine
#pragma kgen kernel reduce(max: m)
void list_the_wrong_way(int i, double *x, double &m) { m = std::min({m, x[i], 9.0}); } // error: operator cannot combine|serial loop
#pragma kgen kernel reduce(+: s)
void captured(int i, float *y, float *s) { auto add = [&t = *s](float v) { return t += v; }; y[i] = add(1); } // error: running value
#pragma kgen kernel reduce(+: s)
void captured_copy(int i, float *y, double &s) { s += 1; y[i] = [v = s] { return v; }(); } // error: running value
#pragma kgen kernel reduce(+: s)
void in_an_array(int i, float *y, double &s) { std::array<double, 2> a{s, 1}; y[i] = a[i & 1]; } // error: running value
#pragma kgen kernel reduce(+: s)
void in_a_complex(int i, float *y, double &s) { y[i] = std::abs(std::complex<double>(s, 1)); } // error: running value
#pragma kgen kernel reduce(+: s)
void bound(int i, float *y, double &s) { double w[2] = {s, 1}; auto [a, b] = w; y[i] = a; } // error: running value
#pragma kgen kernel reduce(+: s)
void by_a_destructor(int i, float *y, double &s) { Logs logs{s, y + i}; s += 1; }
#pragma kgen kernel reduce(+: s)
void copy_by_a_destructor(int i, float *y, double &s) { s += 1; Keeps keeps{s, y + i}; }
#pragma kgen kernel reduce(+: s)
void as_an_integer(int i, float *y, float *s) { uintptr_t a = (uintptr_t)s; y[i] = *(float *)(a + 0); } // error: running value
#pragma kgen kernel reduce(+: s)
void among_pointers(int i, float *y, float *s) { float *p[] = {s, y + i}; y[i] = *p[i & 1]; } // error: running value
#pragma kgen kernel reduce(+: s)
void stored_anywhere(int i, float *y, float *s) { float *p[2] = {y + i, y + i}; p[i & 1] = s; y[i] = *p[0]; } // error: running value
#pragma kgen kernel reduce(+: s)
void swapped_in_a_loop(int i, int n, float *y, float *s) { float *p = y + i; for (int k = 0; k < n; k++) p = s; y[i] = *p; } // error: running value
#pragma kgen kernel reduce(+: s)
void as_bits(int i, int *y, float *s) { union { float f; int n; } u; u.f = *s + 1; y[i] = u.n; } // error: running value
#pragma kgen kernel reduce(+: s)
void by_bytes(int i, int n, float *y, float *s) { memcpy(y + i, s, n); } // error: running value|one value
#pragma kgen kernel reduce(max: m)
void past_a_goto(int i, float *x, int *k, float *m) { if (x[i] <= *m) goto end; *m = x[i]; k[i] = 1; end:; } // error: running value
#pragma kgen kernel reduce(max: m)
void if_with_init(int i, float *x, int *k, float *m) { if (bool b = x[i] > 0; x[i] > *m) k[i] = b; else k[i] = 2; } // error: running value
#pragma kgen kernel reduce(+: a, b)
void one_of_two(int i, int *k, int *a, int *b) { k[i] = ++*(i & 1 ? a : b); } // error: running value

// It stays

#pragma kgen kernel reduce(max: m) reduce(min: l)
void lists(int i, float *x, float *y, float *m, float *l) { *m = std::max({*m, x[i], y[i]}); *l = std::min({x[i], y[i], *l, 1.f}); x[i] = std::max({y[i], 0.f}); } // quiet
#pragma kgen kernel reduce(+: s)
void captures(int i, float *x, float *s) { auto add = [&t = *s, w = 2 * x[i]](float v) { t += w * v; return w; }; x[i] = add(1); } // quiet
#pragma kgen kernel reduce(+: s)
void added_by_a_destructor(int i, float *x, double &s) { Adds adds{s, x[i]}; } // quiet
#pragma kgen kernel reduce(+: a, b, c)
void counters(int i, int *k, int *a, int *b, int *c) { int *of[] = {a, b, c}; ++*of[k[i]]; *(i & 1 ? a : b) += 2; k[i] = 0; } // quiet
#pragma kgen kernel reduce(add, clear: b)
void second_base(int i, float *x, Both *b) { b->n++; b->add(x[i]); x[i] = 0; } // quiet
#pragma kgen kernel reduce(+: s)
void other_bindings(int i, float *x, float *s) { float w[2] = {x[i], 1}; *s += 1; auto [a, b] = w; *s += a * b; x[i] = a; } // quiet
#pragma kgen kernel reduce(add_complex, zero: z)
void complex_sum(int i, double *x, std::complex<double> *z) { *z += std::complex<double>(x[i], 1); *z = *z + x[i]; x[i] = std::abs(std::complex<double>(x[i], 1)); } // quiet
#pragma kgen kernel reduce(+: s)
void unrelated_goto(int i, float *x, float *s) { if (x[i] < 0) goto end; *s += x[i]; end: x[i] = 0; } // quiet
