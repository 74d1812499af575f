// What reduce(op: p[subscript]) refuses, and some unusual spellings that it takes.
// NOLINTFILE: most are wrong on purpose. Each expectation stays on the line that it is about.
// clang-format off
#include <assert.h>

#pragma kgen kernel index(i, j, k) reduce(+: y[i * n + j]) // quiet
void by_row(size_t i, size_t j, size_t k, size_t n, float *y) { float *row = y + i * n; row[j] += k; }

#pragma kgen kernel index(r, c) reduce(+: y[r]) // quiet
void asserts(int r, int c, float y[8]) { assert(c >= 0); y[r] += c; }

struct Sealed final {
    void operator()(int r, int c, float *y) const { y[r] += c; }
};
#pragma kgen kernel index(r, c) reduce(+: y[r]) // quiet
using sealed = Sealed;

#pragma kgen kernel reduce(+: y[i / 2]) // error: must be a sum of indices.*an index of its own
void halves(int i, float *y) { y[i / 2] += 1; }

#pragma kgen kernel reduce(+: y[key[i]]) // error: must be a sum of indices.*use an atomic
void keyed(int i, const int *key, float *y) { y[key[i]] += 1; }

#pragma kgen kernel index(i, j) reduce(+: y[i * j]) // error: must be a sum of indices
void product(int i, int j, float *y) { y[i * j] += 1; }

#pragma kgen kernel index(i, j) reduce(+: y[i][j]) // error: only one pair of brackets.*y\[i \* n \+ j\]
void matrix(int i, int j, float y[][8]) { y[i][j] += 1; }

#pragma kgen kernel reduce(+: y[at]) // error: cannot read the subscript of 'y'.*no local variable
void local(int i, float *y) { const int at = i; y[at] += 1; }

#pragma kgen kernel reduce(+: y[i]) // error: must be a pointer
void reference(int i, float &y) { y += i; }

#pragma kgen kernel reduce(+: y[i])
void qualified(int i, volatile float *y) { y[i] += i; } // error: remove 'volatile'

#pragma kgen kernel index(r, c) reduce(+: y[r])
void other_index(int r, int c, float *y) { y[c] += r; } // error: only at y\[r\]

#pragma kgen kernel index(r, c) reduce(+: y[r])
void neighbour(int r, int c, float *y) { y[r] += y[r + 1] * c; } // error: only at y\[r\]

#pragma kgen kernel index(r, c) reduce(+: y[r])
void chosen(int r, int c, float *y) { *(c ? y + r : y) += 1; } // error: only at y\[r\]

struct Bins {
    int count[4];
};
void add_bins(Bins *a, const Bins *b) { for (int n = 0; n < 4; n++) a->count[n] += b->count[n]; }
void no_bins(Bins *a) { *a = {}; }

#pragma kgen kernel index(r, c) reduce(add_bins, no_bins: y[r]) // quiet
void own_bins(int r, int c, Bins *y) { y[r].count[c & 3]++; }

#pragma kgen kernel index(r, c) reduce(add_bins, no_bins: y[r])
void other_bins(int r, int c, Bins *y) { y[c].count[r & 3]++; } // error: only at y\[r\]

#pragma kgen kernel index(r, c) reduce(+: y[r])
void running(int r, int c, int n, float *out, float *y) { out[r * n + c] = y[r] += 1; } // error: running value

#pragma kgen kernel index(r, c) reduce(+: y[r])
void scaled(int r, int c, float *y) { y[r] = 2 * y[r] + c; } // error: operator cannot combine

struct Span {
    float low, high;
};
void widen(Span *a, const Span *b) { a->low = fminf(a->low, b->low), a->high = fmaxf(a->high, b->high); }
void no_span(Span *a) { *a = {1e9f, -1e9f}; }

#pragma kgen kernel index(r, c) reduce(widen, no_span: y[r * n + 1])
void with_else(int r, int c, int n, const float *x, Span *y) // error: would differ from a serial loop
{
    Span *own = &y[r * n + 1];
    if (x[c] < own->low)
        own->low = x[c];
    else if (x[c] > own->high)
        own->high = x[c];
}

void down(float *y, int r, int c) { if (c) down(y, r + 1, c - 1); else y[r] += 1; } // error: cannot tell that 'y'

#pragma kgen kernel index(r, c) reduce(+: y[r])
void recursive(int r, int c, float *y) { down(y, r, c); }

#pragma kgen kernel index(r, c) reduce(+: p[r], q[c]) // error: use different indices.*split the kernel
void both_ways(int r, int c, float *p, float *q) { p[r] += 1, q[c] += 1; }

#pragma kgen kernel index(r, c) reduce(+: y[r]) lanes(4) // error: cannot use lanes
void with_lanes(int r, int c, float *y) { y[r] += c; }

#pragma kgen kernel index(r, c) reduce(+: y[r]) active(is_real) // error: cannot use active
void with_active(int r, int c, bool is_real, float *y) { y[r] += is_real * c; }

#pragma kgen kernel index(r, c) reduce(+: y[r]) // error: cannot use .*threadIdx
void with_threads(int r, int c, float *y) { y[r] += threadIdx.x + c; }
