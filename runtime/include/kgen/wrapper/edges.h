/* The calls of a tile that no window covers. They lie at the ends of a row, where they do not fill
 * a word, or outside the interior: the box in which the window's assumptions hold, such as i > 0
 * for a function that tests its index. Such calls run one by one on the arrays themselves. */
#ifndef KGEN_WRAPPER_EDGES_H
#define KGEN_WRAPPER_EDGES_H

#include <kgen/wrapper/copies.h>

namespace kgen
{

/* Offsets from `begin` up to `end`. */
struct span {
    int32_t begin, end;

    __device__ __forceinline__ bool holds(uint32_t offset) const
    {
        return int32_t(offset) >= begin && int32_t(offset) < end;
    }
};

KGEN_DEVICE_INLINE int32_t clamped(int64_t value, int32_t low, int32_t high)
{
    return value < low ? low : value > high ? high : int32_t(value);
}

KGEN_DEVICE_INLINE span intersection_of(span a, span b)
{
    return {a.begin > b.begin ? a.begin : b.begin, a.end < b.end ? a.end : b.end};
}

/* The part of a piece in which windows may lie. */
struct interior {
    span along[KGEN_MAX_RANK];

    __device__ __forceinline__ explicit interior(const kgen_piece &piece)
        : along{{0, int32_t(piece.count[0])},
                {0, int32_t(piece.count[1])},
                {0, int32_t(piece.count[2])}}
    {
    }

    __device__ __forceinline__ void start_at(const kgen_piece &piece, int axis, int64_t first)
    {
        along[axis].begin = clamped(first - piece.origin[axis], along[axis].begin, along[axis].end);
    }

    __device__ __forceinline__ void stop_at(const kgen_piece &piece, int axis, int64_t last)
    {
        along[axis].end =
            clamped(last - piece.origin[axis] + 1, along[axis].begin, along[axis].end);
    }
};

/* The same for a folded piece. A limit on an outer index includes or excludes whole planes. */
struct folded_interior {
    interior of_planes;
    kgen_interval outer[KGEN_MAX_FOLDED];

    __device__ __forceinline__ explicit folded_interior(const kgen_piece &piece) : of_planes(piece)
    {
        KGEN_UNROLL
        for (kgen_interval &values : outer)
            values = {INT64_MIN, INT64_MAX};
    }

    __device__ __forceinline__ void start_at(const kgen_piece &piece, int axis, int64_t first)
    {
        if (axis < KGEN_FOLDED_AXIS)
            of_planes.start_at(piece, axis, first);
        else if (first > outer[axis - KGEN_FOLDED_AXIS].low)
            outer[axis - KGEN_FOLDED_AXIS].low = first;
    }

    __device__ __forceinline__ void stop_at(const kgen_piece &piece, int axis, int64_t last)
    {
        if (axis < KGEN_FOLDED_AXIS)
            of_planes.stop_at(piece, axis, last);
        else if (last < outer[axis - KGEN_FOLDED_AXIS].high)
            outer[axis - KGEN_FOLDED_AXIS].high = last;
    }

    /* For a thread whose calls lie in the point's plane. */
    __device__ __forceinline__ interior in_plane(const point &at) const
    {
        const int64_t values[KGEN_MAX_FOLDED] = {at.z, at.u, at.v, at.w};
        interior inside = of_planes;
        KGEN_UNROLL
        for (int n = 0; n < KGEN_MAX_FOLDED; n++)
            if (values[n] < outer[n].low || values[n] > outer[n].high)
                inside.along[KGEN_FOLDED_AXIS].end = 0;
        return inside;
    }
};

/* A tile's columns: those in the range, and those of them that windows cover. */
struct tile_columns {
    span real, covered;

    /* `slots` may begin before the range. A window starts every `Vector` slots. */
    template <unsigned Vector>
    static __device__ __forceinline__ tile_columns of(span slots, span range, span inside)
    {
        const span real = intersection_of(slots, range);
        const span usable = intersection_of(slots, inside);
        const span covered = {usable.begin + int32_t(uint32_t(slots.begin - usable.begin) % Vector),
                              usable.end - int32_t(uint32_t(usable.end - slots.begin) % Vector)};
        return {real, covered.begin < covered.end ? covered : span{real.end, real.end}};
    }
};

/* Calls visit(x, row) for what windows leave of `Rows` rows: their ends, and unless
 * `are_all_covered`, all of each row that is not `covered`. The `threads` along x share them. */
template <unsigned Rows, class Visit>
KGEN_DEVICE_INLINE void visit_edges(tile_columns columns, span covered, bool are_all_covered,
                                    unsigned threads, Visit visit)
{
    const auto width = uint32_t(columns.real.end - columns.real.begin);
    const uint32_t skipped =
        are_all_covered ? uint32_t(columns.covered.end - columns.covered.begin) : 0;
    KGEN_DO_NOT_UNROLL
    for (unsigned cell = threadIdx.x; cell < (width - skipped) * Rows; cell += threads) {
        const unsigned row = are_all_covered ? cell % Rows : cell / width;
        uint32_t x = columns.real.begin + (are_all_covered ? cell / Rows : cell % width);
        x += int32_t(x) < columns.covered.begin ? 0 : skipped;
        if (are_all_covered || !covered.holds(row) || !columns.covered.holds(x))
            visit(x, row);
    }
}

} // namespace kgen

#endif
