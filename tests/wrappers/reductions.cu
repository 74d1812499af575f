#include "totals.h"

#include <kgen/device.h>

// Assigning is as good as accumulating: each call has an accumulator of its own.
#pragma kgen kernel reduce(+: sum) reduce(*: product) reduce(min: least) reduce(max: most)         \
                                              instance(fold_f32: float) instance(fold_f64: double) \
                                                  instance(fold_i8: signed char)                   \
                                                      instance(fold_u64: unsigned long)
template <class T> void fold(long i, const T *x, T *sum, T &product, T *least, T &most)
{
    *sum += x[i];
    product *= x[i] > 0 ? 1 : x[i] == 0 ? 2 : -1;
    *least = x[i];
    most = x[i];
}

#pragma kgen kernel reduce(&: all) reduce(|: any) reduce(^: parity)
void fold_bits(int i, const unsigned short *x, unsigned short *all, unsigned short *any,
               unsigned short *parity)
{
    *all &= x[i] | 0x0f0f;
    *any |= x[i] & 0x7ff0;
    *parity ^= x[i];
}

void keep_higher(Peak *peak, const Peak *other)
{
    if (other->value > peak->value || (other->value == peak->value && other->at < peak->at))
        *peak = *other;
}

void start_low(Peak *peak)
{
    *peak = {-1, -1};
}

#pragma kgen kernel index(k, j, i) reduce(keep_higher, start_low: peak) reduce(+: cells)
void find_peak(int k, int j, int i, long side, const double *__restrict__ x, Peak *peak,
               long *cells)
{
    const long at = (k * side + j) * side + i;
    *peak = {x[at], at};
    *cells += 1;
}

void add_counts(Counts *counts, const Counts *other)
{
    for (int n = 0; n < 37; n++)
        counts->of[n] += other->of[n];
}

void clear_counts(Counts *counts)
{
    *counts = {};
}

void mix(Colour *colour, const Colour *other)
{
    for (int n = 0; n < 3; n++)
        colour->channel[n] ^= other->channel[n];
}

void blacken(Colour *colour)
{
    *colour = {};
}

#pragma kgen kernel block(90) reduce(add_counts, clear_counts: counts) reduce(mix, blacken: colour)
void classify(int i, const unsigned short *x, Counts *counts, Colour *colour)
{
    counts->of[x[i] % 37]++;
    colour->channel[i % 3] = (unsigned char)x[i];
}

// Only lane 0 of a member counts, so the other lanes' numbers must not show.
#pragma kgen kernel lanes(4) reduce(+: sum)
void sum_rows(int row, kgen_team team, const unsigned short *x, long *sum)
{
    *sum = kgen_lane_sum(team, long(x[row * 4 + team.lane])) + team.lane;
}

// Only real indices count, whatever the others add.
#pragma kgen kernel index(j, i) active(real) reduce(+: calls) reduce(max: last)
void count_real(int j, int i, bool real, long *calls, int *last)
{
    __syncthreads();
    *calls += 1;
    *last = real ? j * 1000 + i : 1 << 30;
}

unsigned fibonacci(unsigned n)
{
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

// The lanes of a warp recurse to different depths, and must be together again for its shuffles.
#pragma kgen kernel index(j, i) reduce(+: sum) reduce(&: mask)
void sum_recursively(int j, int i, int width, const unsigned short *x, long *sum, unsigned *mask)
{
    if (j % 3)
        *sum = fibonacci(x[j * width + i] % 5);
    *mask = ~1U;
}
