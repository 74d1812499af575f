// Kernels with lane loops. lanes_main.cpp compiles the same text without kgen, and compares.
// All take the same parameters, and their arithmetic is exact on small whole numbers.
#include "lanes.h"

#include <math.h>

#define PARAMETERS int n, const float *x, float *y, int *counts

#pragma kgen kernel
void three_passes(long r, PARAMETERS)
{
    float most = -INFINITY, sum = 3;
#pragma kgen lanes reduce(max: most)
    for (int c = 0; c < n; c++)
        most = fmaxf(most, x[r * n + c]);
#pragma kgen lanes reduce(+: sum)
    for (int c = 0; c < n; c++)
        sum += most - x[r * n + c];
    counts[r] += n ? int(sum) : 0;
#pragma kgen lanes
    for (int c = 0; c < n; c++)
        y[r * n + c] = x[r * n + c] - most + sum;
}

// A row that is held in registers must be loaded again after any store.
#pragma kgen kernel
void reads_back(int r, PARAMETERS)
{
    float *row = y + r * n;
    float before = 0, after = 0;
#pragma kgen lanes reduce(+: before)
    for (int c = 0; c < n; c++)
        before += row[c];
    if (n > 2)
        row[n / 2] = before;
#pragma kgen lanes reduce(+: after)
    for (int c = n - 1; c >= 0; c--)
        after += row[c];
    const float pivot = n ? row[0] : 0;
#pragma kgen lanes
    for (int c = 0; c != n; ++c)
        row[c] += x[r * n + n - 1 - c] + pivot;
    counts[r] = int(after + (n ? row[n - 1] : 0));
}

#pragma kgen kernel
void counters(long r, PARAMETERS)
{
    unsigned c;
    long k = -5;
    int odd = 0;
    int is_sorted = 1 + int(r % 2);
#pragma kgen lanes reduce(^: odd) reduce(&&: is_sorted)
    for (c = 1; unsigned(n) > c; c = c + 3) {
        if (x[r * n + c] == 2)
            continue;
        odd ^= int(x[r * n + c]);
        is_sorted = is_sorted && x[r * n + c - 1] <= x[r * n + c] + 14;
    }
#pragma kgen lanes
    for (k = n; k > 0; k -= 1 + r % 3)
        y[r * n + k - 1] = float(k);
    counts[r] = int(c) * 7 + int(k) + odd * 2 + is_sorted;
}

#define PUT(value)                                                                                 \
    do {                                                                                           \
        counts[r] += (value);                                                                      \
    } while (0)

constexpr int gain = 2;
#define SHIFT 1

// The text above a directive does not see its effect.
#pragma kgen kernel
void redefines(long r, PARAMETERS)
{
#pragma kgen lanes
    for (int c = 0; c < n; c++)
        y[r * n + c] = x[r * n + c] * gain + SHIFT;
#undef SHIFT
#define gain 3
    counts[r] = gain;
}

// Rows take different branches, and statements between the loops change variables.
#pragma kgen kernel
void branches(long r, PARAMETERS)
{
    if (r % 5 == 4)
        return;
    int at = 0;
    for (int pass = 0; pass < 1 + r % 3; pass++) {
        int positive = 0;
#pragma kgen lanes reduce(+: positive)
        for (int c = pass; c < n; c++)
            positive += x[r * n + c] > 0;
        const int old = counts[r]++;
        PUT(positive + old);
        if (at < n)
            y[r * n + at++] = float(positive);
        if ((counts[r] += at) % 4 == 0)
            break;
    }
}

// The launch decides whether iterations depend on each other.
#pragma kgen kernel
void shifts(long r, PARAMETERS)
{
    const int distance = counts[r] % 4 * 2;
#pragma kgen lanes
    for (int c = distance; c < n; c++)
        y[r * n + c] = y[r * n + c - distance] + x[r * n + c];
}

#pragma kgen kernel
void neighbours(long r, PARAMETERS)
{
    float least = NAN;
#ifndef SERIAL
#pragma kgen lanes reduce(min: least)
#endif
#ifdef __CUDACC__
#pragma unroll 2
#endif
    for (long c = 1; c < n - 1; c++) {
        y[r * n + c] = x[r * n + c - 1] + x[r * n + c + 1];
        least = fminf(least, x[r * n + c]);
    }
    counts[r] = n > 2 ? int(least) : 0;
}

// The loop cannot see through the lambda, and must not compute a step that divides by zero.
#pragma kgen kernel
void unchecked(long r, PARAMETERS)
{
    const auto next = [&](int c) { return x[r * n + c] + 1; };
#pragma kgen lanes
    for (int c = 0; c < n; c += (n + 1) / n)
        y[r * n + c] = next(c);
    int old;
#pragma omp atomic capture
    {
        old = counts[r];
        counts[r] += 2;
    }
    counts[r] += old;
}

// `row` is not restrict, but is computed from a pointer that is.
#pragma kgen kernel
void derived(long r, int n, const float * /*x*/, float *__restrict__ y, int *counts)
{
    const float *row = y + r * n;
    float sum = 0;
#pragma kgen lanes reduce(+: sum)
    for (int c = 0; c < n; c++) {
        y[r * n + c] = 5;
        sum += row[c];
    }
    counts[r] = int(sum);
}

#pragma kgen kernel lanes(64)
void best_of_row(long r, int n, const float *x, float * /*y*/, int *counts)
{
    Best best = {-100, -1};
#pragma kgen lanes reduce(keep_best, start_best: best)
    for (int c = 0; c < n; c++) {
        const Best own = {x[r * n + c], c};
        keep_best(&best, &own);
    }
    counts[r] = best.at;
}

#pragma kgen kernel index(plane, row) reduce(+: total)
void planes(int plane, int row, int n, const float *x, float *total)
{
    float sum = 0;
#pragma kgen lanes reduce(+: sum)
    for (int c = 0; c < n; c++)
        sum += x[(plane * 2 + row) * n + c];
    *total += sum * float(row + 1);
}
