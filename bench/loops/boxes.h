/* The range that a loop runs over, and the arrays around it.
 *
 * Aligned rows have a pitch and a first index that are multiples of 32. Halo rows have one more
 * cell at each end, so they start anywhere in a cache line. */
#ifndef KGEN_BENCH_LOOPS_BOXES_H
#define KGEN_BENCH_LOOPS_BOXES_H

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>

enum class Rows { aligned, halo };

inline std::string name_of(Rows rows)
{
    return rows == Rows::halo ? "halo" : "aligned";
}

constexpr int full_size = 1 << 26; /* elements: several times any cache */

/* Axis 0 is the innermost. In rank 2 and 3, a plane is `pitch` rows of `pitch` cells. */
struct Box {
    int begin[3], count[3];
    int pitch;
    size_t cells; /* of each array */

    size_t indices() const { return size_t(count[0]) * count[1] * count[2]; }
};

/* Each index owns `components` adjacent elements. */
inline Box line_of(int indices, int components)
{
    constexpr int pitch = 8192;
    const int count = std::min(indices, full_size / components / pitch * pitch);
    return {{pitch, 0, 0}, {count, 1, 1}, pitch, size_t(count + 2 * pitch) * components};
}

/* A square or a stack of squares, of about that many indices. */
inline Box box_of(int indices, int rank, Rows rows)
{
    constexpr int warp = 32;
    int side = int(std::ceil(rank == 2 ? std::sqrt(indices) : std::cbrt(indices)));
    if (indices == full_size)
        side = 1 << int(std::ceil(std::log2(side)));
    const int margin = rows == Rows::halo ? 1 : warp;
    const int pitch = rows == Rows::halo ? side + 2 : std::max((side + warp - 1) / warp, 3) * warp;
    const int width = pitch - 2 * margin;
    const size_t plane = size_t(pitch) * pitch;
    if (rank == 2)
        return {{margin, margin, 0}, {width, width, 1}, pitch, plane};
    const int planes = (indices - 1) / (width * width) + 1;
    return {{margin, margin, 1}, {width, width, planes}, pitch, plane * (planes + 2)};
}

#endif
