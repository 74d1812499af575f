// Reductions along some axes. axes_main.cpp also compiles this file as plain C++.
// Each expectation stays on the line that it is about.
// clang-format off
#include "axes.h"
#include "axes_functor.h"

#pragma kgen kernel index(r, c) reduce(+: y[r]) instance(rows: float, float) instance(short_rows: short, int)
template <class T, class Sum> void row_products(int r, int c, int n, const T *a, const T *x, Sum *y)
{
    y[r] += a[r * n + c] * x[c];
}

#pragma kgen kernel index(r, c) reduce(+: y[c]) instance(columns: float, float) instance(short_columns: short, int)
template <class T, class Sum>
void column_products(long r, long c, long n, const T *a, const T *x, Sum *y)
{
    y[c] += a[r * n + c] * x[r];
}

// Two results and a scalar, and a store that shows each call.
#pragma kgen kernel index(r, c) reduce(+: all) reduce(min: low[c]) reduce(max: high[2 * c + 1]) // plan: _staged.*_restrict.*_items.*for each \(c\), combined over \(r\)
void survey(int r, int c, int n, const int *a, long *all, int *low, int *high, int *calls)
{
    const int value = a[r * n + c];
    *all += value;
    low[c] = value < low[c] ? value : low[c];
    if (value > high[2 * c + 1])
        high[2 * c + 1] = value;
    calls[r * n + c] += 1;
}

static void keep_best(Best *best, const Best *other)
{
    if (other->value > best->value || (other->value == best->value && other->at < best->at))
        *best = *other;
}

static void no_best(Best *best)
{
    *best = {-1000, -1};
}

#pragma kgen kernel index(r, c) reduce(keep_best, no_best: best[last - r])
void argmax(int r, int c, Matrix a, int last, Best *best)
{
    const Best own = {a.data[r * a.pitch + c], c};
    keep_best(best + (last - r), &own);
}

#pragma kgen kernel name(gather) index(r, c) reduce(^: y[r * step])
using GatherKernel = Gather;

static int at(int row, int column, int pitch)
{
    return row * pitch + column;
}

#pragma kgen kernel index(i, k, j) reduce(+: c[at(i, j, pitch)]) block(64) // plan: _staged.*array c: stores c\[i\*pitch \+ j\]
void multiply(int i, int k, int j, int n, int pitch, const int *a, const int *b, int *c)
{
    c[at(i, j, pitch)] += a[i * n + k] * b[k * n + j];
}

#define CELL(k, j, i) (((k)*n + (j)) * n + (i))

#pragma kgen kernel index(k, j, i) reduce(+: y[j]) block(64)
void channels(unsigned k, unsigned j, unsigned i, unsigned n, const int *a, int *y)
{
    y[j] += a[CELL(k, j, i)];
}

#pragma kgen kernel index(k, j, i) reduce(+: y[k * p + j * q + i * s]) items(1)
void spread(int k, int j, int i, int p, int q, int s, int *y)
{
#ifdef __clang__ // other compilers get the plan that assumes nothing
    y[k * p + j * q + i * s] += k + j * i;
#else
    y[k * p + j * q + i * s] += j * i + k;
#endif
}

// Another spelling than the clause's, which a compiler may not cancel.
#pragma kgen kernel index(e, d, k, j, i) reduce(+: y[d * n + j]) block(64)
void five(int e, int d, int k, int j, int i, int n, const int *a, int *y)
{
    int *row = y + d * n;
    row[j] += a[CELL((e * n + d) * n + k, j, i)];
}

#pragma kgen kernel index(f, e, d, k, j, i) reduce(+: y[(f * n + d) * n + i]) block(64)
void six(int f, int e, int d, int k, int j, int i, int n, const int *a, int *y)
{
    y[(f * n + d) * n + i] += a[CELL(((f * n + e) * n + d) * n + k, j, i)];
}

// A compiler may make these subscripts constants, from a pointer outside the accumulator.
#pragma kgen kernel index(r, c) reduce(+: y[r + 2]) block(64) // warning: one thread runs the lane loops
void special(int r, int c, int *y)
{
    int *own = y + r, sum = 0;
#pragma kgen lanes reduce(+: sum)
    for (int k = 0; k < c; k++)
        sum += k;
    if (r == 3)
        y[r + 2] += 2 * c;
    else
        own[2] += sum;
}

#pragma kgen kernel reduce(+: y[3])
void one_slot(unsigned long i, const int *a, int *y)
{
    y[3] += a[i];
}

// The function's subscript is wider than the clause's.
#pragma kgen kernel index(r, c) reduce(+: y[r * n]) items(1)
void narrow(int r, int c, int n, char *y)
{
    y[(long)r * n] += c;
}

#pragma kgen kernel reduce(+: y[u - 1])
void shifted(unsigned u, int *y)
{
    y[u - 1] += 1;
}
