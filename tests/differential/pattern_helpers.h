/* What the kernels of patterns.txt may use besides their arrays. */
#ifndef PATTERN_HELPERS_H
#define PATTERN_HELPERS_H

#include <kgen.h>
#include <math.h>

#define HELPER static inline KGEN_FUNCTION
#define LARGER(a, b) ((a) > (b) ? (a) : (b))
#define SMALLER(a, b) ((a) < (b) ? (a) : (b))
#define PLACE(row, width, column) ((row) * (width) + (column))
#define ADD_TO(total, value) (total) += (value)

HELPER unsigned mix(unsigned word)
{
    word *= 2654435761U;
    return word ^ word >> 15;
}

HELPER long place(long row, long width, long column)
{
    return row * width + column;
}

/* With either of these two, counting an element twice changes the result. */
HELPER unsigned bump(unsigned *slot, unsigned word)
{
    return *slot = *slot * 3 + word + 1;
}

HELPER void trade(unsigned *one, unsigned *other)
{
    const unsigned kept = *one;
    *one = *other + 1;
    *other = kept * 5;
}

/* The least value and where it is. Ties go to the lower place, so the order does not matter. */
typedef struct {
    unsigned value, place;
} Spot;

HELPER void start_spot(Spot *spot)
{
    spot->value = spot->place = ~0U;
}

HELPER void join_spot(Spot *spot, const Spot *other)
{
    if (other->value < spot->value || (other->value == spot->value && other->place < spot->place))
        *spot = *other;
}

/* The function scale * x + shift. Joining applies the later one last, so the order matters. */
typedef struct {
    unsigned scale, shift;
} Line;

HELPER void start_line(Line *line)
{
    line->scale = 1;
    line->shift = 0;
}

HELPER void join_line(Line *line, const Line *later)
{
    line->scale *= later->scale;
    line->shift = line->shift * later->scale + later->shift;
}

/* A sum that starts again at each head. It is wider than any atomic store, and has no padding. */
typedef struct {
    unsigned long sum, length, heads;
} Segment;

HELPER void start_segment(Segment *segment)
{
    segment->sum = segment->length = segment->heads = 0;
}

HELPER void join_segment(Segment *segment, const Segment *later)
{
    segment->sum = later->sum + (later->heads ? 0 : segment->sum);
    segment->length = later->length + (later->heads ? 0 : segment->length);
    segment->heads += later->heads;
}

/* The last value that is not 0. */
HELPER void start_latest(unsigned short *latest)
{
    *latest = 0;
}

HELPER void join_latest(unsigned short *latest, const unsigned short *later)
{
    if (*later)
        *latest = *later;
}

#ifdef __cplusplus
extern "C++" template <class T> struct Rows {
    T *elements;
    long width;
    KGEN_FUNCTION T &operator()(long row, long column) const
    {
        return elements[row * width + column];
    }
};
#endif

#endif
