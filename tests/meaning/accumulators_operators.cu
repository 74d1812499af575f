// The logical operators, and half types. NOLINTFILE: many are wrong on purpose.
// clang-format off
#include <algorithm>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

typedef __nv_bfloat16 bf16;

// && and ||

#pragma kgen kernel reduce(&&: a, b, c, d, e, f)
void all(int i, const float *x, bool *a, int *b, char *c, float *d, long &e, int *f) { *a = *a && x[i]; *b &= x[i] > 0; if (!x[i]) *c = 0; *d = x[i] < 1 && *d; if (e) e = x[i] != 2; *f *= !x[i]; } // quiet
#pragma kgen kernel reduce(||: a, b, c, d, e, f)
void any(int i, const int *x, bool *a, int *b, char *c, double *d, bool &e, int *f) { *a = *a || x[i]; *b |= x[i] > 0; if (x[i]) *c = 1; *d = *d != 0 || x[i]; e |= x[i]; *f = max(*f, int(x[i] < 3)); } // quiet
#pragma kgen kernel reduce(&&: a) reduce(||: b)
void with_choices(int i, const int *k, const bf16 *x, bool *a, int *b) { *a = *a && abs(k[i]) < 5 && float(x[i]) > 0; *b = *b || (k[i] % 2 ? k[i] : 3) + 1 > 4; } // quiet
#pragma kgen kernel reduce(||: found)
void search(int i, int n, const int *x, bool *found) { for (int k = 0; k < n && !*found; k++) *found = x[k] == i; } // quiet
#pragma kgen kernel reduce(&&: ok)
void or_for_and(int i, const int *x, bool *ok) { *ok = *ok || x[i]; } // error: 'ok' would differ
#pragma kgen kernel reduce(||: any)
void and_for_or(int i, const int *x, int *any) { *any = x[i] && *any; } // error: operator cannot combine
#pragma kgen kernel reduce(&&: ok)
void bit_or_for_and(int i, const int *x, bool *ok) { *ok |= x[i] > 0; } // error: operator cannot combine
#pragma kgen kernel reduce(||: any)
void all_bits(int i, const int *x, int *any) { *any |= x[i]; } // error: operator cannot combine
#pragma kgen kernel reduce(&&: ok)
void low_bit(int i, const int *x, int *ok) { *ok &= x[i]; } // error: operator cannot combine
#pragma kgen kernel reduce(||: any)
void counted(int i, const int *x, int *any) { *any += x[i] > 0; } // error: operator cannot combine
#pragma kgen kernel reduce(||: any)
void toggled(int i, const int *x, bool *any) { if (x[i]) *any = !*any; } // error: 'any' would differ
#pragma kgen kernel reduce(||: any)
void first_value(int i, const int *x, int *any) { if (!*any) *any = x[i]; } // error: 'any' would differ
#pragma kgen kernel reduce(&&: ok)
void so_far(int i, const int *x, int *y, bool *ok) { *ok = *ok && x[i]; y[i] = *ok; } // error: running value

// Half types

#pragma kgen kernel reduce(+: a, b, c, d, e) instance(sums_f16: __half) instance(sums_bf16: bf16)
template <class T> void sums(int i, const T *x, const T *y, T *a, T *b, T *c, T &d, T *e) { *a += x[i]; *b = *b + x[i] * y[i]; *c += float(x[i]) * float(y[i]); d = float(d) - float(x[i]); *e = __hfma(x[i], y[i], __hadd(*e, x[i])); } // quiet
#pragma kgen kernel reduce(max: a, b, c) reduce(min: d, e) reduce(*: f) instance(choices_f16: __half) instance(choices_bf16: bf16)
template <class T> void choices(int i, const T *x, T *a, T *b, T *c, T *d, T *e, T *f) { *a = __hmax(*a, __habs(x[i])); if (x[i] > *b) *b = x[i]; *c = std::max(*c, x[i]); *d = fminf(*d, x[i]); *e = __hlt(*e, x[i]) ? *e : x[i]; *f *= x[i]; } // quiet
#pragma kgen kernel reduce(+: s)
void by_functions(int i, const float *x, __half *s) { __half t = *s; t = __float2half(__half2float(t) + x[i]); *s = t; } // quiet
#pragma kgen kernel reduce(+: s)
void product(int i, const __half *x, __half *s) { *s *= x[i]; } // error: operator cannot combine
#pragma kgen kernel reduce(+: s)
void horner(int i, const bf16 *x, bf16 *s) { *s = *s * x[i] + x[i]; } // error: operator cannot combine
#pragma kgen kernel reduce(+: s)
void scaled(int i, const bf16 *x, bf16 *s) { *s = 2 * float(*s) + float(x[i]); } // error: operator cannot combine
#pragma kgen kernel reduce(+: s)
void alternating(int i, const __half *x, __half *s) { *s = x[i] - *s; } // error: operator cannot combine
#pragma kgen kernel reduce(+: s)
void fused(int i, const __half *x, __half *s) { *s = __hfma(*s, x[i], x[i]); } // error: operator cannot combine
#pragma kgen kernel reduce(+: s)
void sum_of_max(int i, const __half *x, __half *s) { *s = __hmax(*s, x[i]); } // error: operator cannot combine
#pragma kgen kernel reduce(min: m)
void wrong_function(int i, const bf16 *x, bf16 *m) { *m = __hmax(*m, x[i]); } // error: operator cannot combine
#pragma kgen kernel reduce(min: m)
void wrong_way(int i, const bf16 *x, bf16 *m) { if (x[i] > *m) *m = x[i]; } // error: operator cannot combine
#pragma kgen kernel reduce(min: m)
void halved(int i, const __half *x, __half *m) { if (x[i] < *m) *m = x[i] / __half(2.0f); } // error: 'm' would differ
#pragma kgen kernel reduce(+: s)
void as_bits(int i, __half *s) { *s = __ushort_as_half(__half_as_ushort(*s) + 1); } // error: cannot follow
#pragma kgen kernel reduce(+: s)
void prefix(int i, const bf16 *x, bf16 *y, bf16 *s) { *s += x[i]; y[i] = *s; } // error: running value of the reduction's 's'
#pragma kgen kernel reduce(+: s)
void added_elsewhere(int i, const __half *x, __half *y, __half *s) { *s += x[i]; y[i] += *s; } // error: running value of the reduction's 's'
#pragma kgen kernel reduce(+: s)
void prefix_of_floats(int i, const float *x, __half *y, float *s) { *s += x[i]; y[i] = *s; } // error: running value of the reduction's 's'
