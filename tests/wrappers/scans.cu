// Scans that scans_main.cpp compares with serial loops of the same functions.
#include "scans.h"

#pragma kgen kernel scan(+: sum) final(is_final) instance(before_f32: float)                       \
                             instance(before_u8: unsigned char)
template <class T> void before(int i, bool is_final, const T *x, T *out, T *sum)
{
    const T value = x[i];
    if (is_final)
        out[i] = *sum;
    *sum += value;
}

#pragma kgen kernel scan(+: sum) final(is_final) block(96) items(6)
void in_place(long i, int is_final, int *a, long &sum)
{
    const int value = a[i];
    if (is_final)
        a[i] = int(sum);
    sum += value;
}

#pragma kgen kernel scan(+: count) final(is_final)
void keep_positive(long i, bool is_final, const int *x, int *out, long *count)
{
    if (x[i] > 0 && is_final)
        out[*count] = x[i];
    *count += x[i] > 0;
}

#pragma kgen kernel scan(+: odd, even) final(is_final) block(64) items(12)
void split(int i, bool is_final, const int *x, int *out, int last, int *odd, short *even)
{
    if (x[i] % 2) {
        if (is_final)
            out[*odd] = x[i];
        ++*odd;
    } else {
        *even += x[i] == 2;
        if (is_final)
            out[last - (i - *odd)] = *even;
    }
}

#pragma kgen kernel scan(max: start) scan(^: parity) final(is_final) items(2)
void run_starts(int i, bool is_final, const int *x, int *out, int *start, int *parity)
{
    if (i == 0 || x[i] != x[i - 1])
        *start = i;
    *parity ^= x[i];
    if (is_final)
        out[i] = *start ^ *parity;
}

// It tests for an edge, so its windows cover an interior.
#pragma kgen kernel scan(+: count) final(is_final) block(64) items(8)
void number_runs(int i, bool is_final, const int *x, int *out, int *count)
{
    *count += i == 0 || x[i] != x[i - 1];
    if (is_final)
        out[i] = *count;
}

void compose(Map *first, const Map *second)
{
    *first = {first->scale * second->scale, first->shift * second->scale + second->shift};
}

void unchanged(Map *map)
{
    *map = {1, 0};
}

// With the smallest tiles, a short range has several spans of them.
#pragma kgen kernel scan(compose, unchanged: map) final(is_final) block(64) items(1)
void recurrence(long i, bool is_final, const int *x, int *out, Map *map)
{
    const Map step = {unsigned(x[i]) * 2 + 3, unsigned(i)};
    compose(map, &step);
    if (is_final)
        out[i] = int(map->shift);
}

void extend(Segment *first, const Segment *second)
{
    if (second->has_head)
        *first = *second;
    else
        first->sum += second->sum;
}

void no_segment(Segment *segment)
{
    *segment = {0, false};
}

#pragma kgen kernel scan(extend, no_segment: segment) final(is_final) items(4)
void segmented(int i, bool is_final, const int *x, int *out, Segment *segment)
{
    if (x[i] == 3)
        *segment = {0, true};
    segment->sum += x[i];
    if (is_final)
        out[i] = segment->sum;
}

void add_tallies(Tally *first, const Tally *second)
{
    for (int digit = 0; digit < 20; digit++)
        first->of_digit[digit] += second->of_digit[digit];
}

void no_tally(Tally *tally)
{
    *tally = {};
}

#pragma kgen kernel scan(add_tallies, no_tally: tally) final(is_final) block(64)
void ranks(int i, bool is_final, const int *x, int *out, Tally *tally)
{
    const int digit = (x[i] + 3) * 3;
    if (is_final)
        out[i] = tally->of_digit[digit];
    tally->of_digit[digit]++;
}

// Only the compilers get this macro, so the shares are not the 0 or 1 that kgen sees.
#pragma kgen kernel scan(+: count) final(is_final) items(2)
void misread(int i, bool is_final, const int *x, int *out, int *count)
{
    *count += x[i] > 0;
#ifdef COUNTS_TWICE
    *count += x[i] > 1;
#endif
    if (is_final)
        out[i] = *count;
}

// Its load follows the first store, so only `after` may be `x`.
#pragma kgen kernel scan(+: sum) final(is_final) items(1)
void loads_late(int i, bool is_final, const int *x, int *out, int *after, int *sum)
{
    if (is_final)
        out[i] = *sum;
    *sum += x[i];
    if (is_final)
        after[i] = *sum;
}

#pragma kgen kernel scan(+: sum) final(is_final) items(1)
void keeps_last(int i, bool is_final, const int *x, int *out, int *sum)
{
    *sum += x[i];
    if (is_final && i % 2)
        *out = *sum;
}

// Its result may replace the length that it reads.
#pragma kgen kernel scan(+: count) final(is_final) items(1)
void shortens(int i, bool is_final, const int *length, const int *x, int *out, int *count)
{
    if (i >= *length || x[i] <= 0)
        return;
    if (is_final)
        out[*count] = x[i];
    ++*count;
}

// It leaves its totals in the scratch that the next scan gets.
#pragma kgen kernel reduce(|: bits) items(1)
void all_bits(int i, long *bits)
{
    *bits |= -1L - i;
}
