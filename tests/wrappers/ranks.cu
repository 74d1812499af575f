// Kernels of four to six indices, for ranks_main.cpp. They all take the same arrays, and the sizes
// of a tensor whose last index is the contiguous one.

#include "ranks.h"

#pragma kgen kernel index(n, c, h, w) // plan: _staged: staged, 4 elements.*_items: items
void bias(int n, int c, int h, int w, Sizes s, const int *x, const int *b, int *y)
{
    const int at = ((n * s.of[2] + c) * s.of[1] + h) * s.of[0] + w;
    y[at] = x[at] + b[c];
}

#pragma kgen kernel index(a, b, c, d, e, f) // plan: _staged: staged, 4 elements
void update(long a, long b, long c, long d, long e, long f, Sizes s, const int *x, int *y)
{
    const long at = ((((a * s.of[4] + b) * s.of[3] + c) * s.of[2] + d) * s.of[1] + e) * s.of[0] + f;
    y[at] += 3 * x[at];
}

#pragma kgen kernel index(n, c, d, h, w) // plan: _staged: staged, 4 elements.*away from the edges
void edges(int n, int c, int d, int h, int w, Sizes s, const int *x, int *y)
{
    const int row = s.of[0];
    const int plane = s.of[1] * row;
    const int block = s.of[2] * plane;
    const int at = (n * s.of[3] + c) * block + d * plane + h * row + w;
    y[at] = x[at] + (h > 0 ? 2 * x[at - row] : 0) + (d > 0 ? 3 * x[at - plane] : 0) +
            (c < s.of[3] - 1 ? 5 * x[at + block] : 0);
}

#pragma kgen kernel index(n, c, h, w) // plan: _tiled: tiled, block\(64, 1, 2\)
void swap_channels(int n, int c, int h, int w, Sizes s, const int *x, int *y)
{
    y[((n * s.of[1] + h) * s.of[0] + w) * s.of[2] + c] =
        x[((n * s.of[2] + c) * s.of[1] + h) * s.of[0] + w];
}

#pragma kgen kernel index(n, c, h, w) // plan: _tiled: tiled, block\(64, 2, 1\)
void swap_rows(int n, int c, int h, int w, Sizes s, const int *x, int *y)
{
    const int plane = n * s.of[2] + c;
    y[(plane * s.of[1] + h) * s.of[0] + w] = x[(plane * s.of[0] + w) * s.of[1] + h];
}

// Its indices are values too, of several types.
#pragma kgen kernel index(a, b, c, d, e) reduce(+: total)
void weigh(short a, long b, signed char c, int d, int e, unsigned *total)
{
    *total += unsigned(a + 7 * b) * unsigned(c + 11 * d) + unsigned(e * a);
}

// A grid holds only 65,535 of its planes.
#pragma kgen kernel index(a, b, c, d, e) block(1) reduce(^: total) active(is_real)
void mix(long a, long b, long c, int d, int e, bool is_real, unsigned long *total)
{
    *total ^= is_real ? ((a * 1000003UL + b) * 998244353UL + c) * 0x9e3779b97f4a7c15UL + d + e : 0;
}

#pragma kgen kernel index(n, c, h, w) lanes(4)
void shared_out(int n, int c, int h, int w, kgen_team team, Sizes s, int *y)
{
    const int at = ((n * s.of[2] + c) * s.of[1] + h) * s.of[0] + w;
    for (int part = team.lane; part < 4; part += team.lanes)
        y[4 * at + part] += n + 3 * c + 5 * h + 7 * w + part;
}

#pragma kgen kernel index(a, b, c, d, e, f)
void shift(int a, int b, int c, int d, int e, int f, Sizes s, int ahead, int *y)
{
    const int at = ((((a * s.of[4] + b) * s.of[3] + c) * s.of[2] + d) * s.of[1] + e) * s.of[0] + f;
    y[at + ahead] = y[at] + 1;
}
