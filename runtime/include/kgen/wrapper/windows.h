/* Windows: a thread loads what some adjacent calls touch into a buffer, calls the function on that,
 * and stores what the calls have written. The compiler keeps the buffer in registers.
 *
 * generator/plan/window.h says when this is right. The launch has checked alignment and overlap. */
#ifndef KGEN_WRAPPER_WINDOWS_H
#define KGEN_WRAPPER_WINDOWS_H

#include <kgen/wrapper/copies.h>
#include <kgen/wrapper/reduce.h>

namespace kgen
{

#if defined(KGEN_ON_HOST)

/* Most of a window may be unused, and a fiber's stack is small. */
template <size_t Bytes, bool IsLarge = (Bytes > 4096)> struct window {
    alignas(16) unsigned char bytes[Bytes ? Bytes : 1];
};

template <size_t Bytes> struct window<Bytes, true> {
    unsigned char *const bytes = new unsigned char[Bytes];

    window() = default;
    window(const window &) = delete;
    window &operator=(const window &) = delete;
    ~window() { delete[] bytes; }
};

template <class T> KGEN_DEVICE_INLINE T *window_origin(T *element, int64_t subscript)
{
    return origin_of(element, subscript);
}

#else

template <size_t Bytes> struct window {
    alignas(
        16) unsigned char bytes[Bytes > KGEN_LEAST_WINDOW_BYTES ? Bytes : KGEN_LEAST_WINDOW_BYTES];
};

/* A pointer that became an integer would keep the window in memory. The function's own subscript
 * cancels this one; where the compiler does not see that, no launch takes the wrapper. */
template <class T> KGEN_DEVICE_INLINE T *window_origin(T *element, int64_t subscript)
{
    return element - subscript;
}

#endif

/* A pointer that may be null or the window would keep that in memory, so each case gets a call. */
template <class Call> KGEN_DEVICE_INLINE void in_both_cases(bool is_present, Call call)
{
    if (is_present)
        call(true);
    else
        call(false);
}

/* One call of a window: `row` and `column` count from the thread's first. */
struct window_cell {
    unsigned char *bytes;
    int row, column;
};

/* A thread has one window of `Vector` columns, or in rank 1 several, a block's width apart. */
template <class Tiling, unsigned Vector> struct window_shape {
    static constexpr unsigned rounds = Tiling::column_count / Vector;
    static constexpr unsigned round_step = Tiling::item_step * Vector;
    static constexpr unsigned rows = Tiling::column_items;
    static constexpr int row_axis = Tiling::row_count > 1 ? 1 : Tiling::outer_axis;

    static __device__ __forceinline__ offsets moved(offsets from, unsigned round, unsigned row)
    {
        from.along[0] += round * round_step;
        from.along[row_axis] += row;
        return from;
    }
};

/* A window that would pass the last row is moved back, so that it loads only what calls in the
 * range do. It then skips the rows that it repeats. */
template <class Tiling, unsigned Vector, size_t Bytes, class Load, class Visit, class Store>
KGEN_DEVICE_INLINE void visit_windows(const kgen_piece &piece, offsets first, Load &load,
                                      Visit visit, Store &store)
{
    using shape = window_shape<Tiling, Vector>;
    const uint32_t rows_left = piece.count[shape::row_axis] - first.along[shape::row_axis];
    const unsigned repeated =
        shape::rows > 1 && rows_left < shape::rows ? shape::rows - rows_left : 0;
    first.along[shape::row_axis] -= repeated;
    window<Bytes> windows[shape::rounds];
    KGEN_UNROLL
    for (unsigned round = 0; round < shape::rounds; round++)
        load(windows[round].bytes, point_at(piece, shape::moved(first, round, 0)));
    /* The last row is never skipped, and its stores keep all loads above them. */
    KGEN_UNROLL
    for (int row = shape::rows - 1; row >= 0; row--) {
        if (row < int(shape::rows) - 1 && row < int(repeated))
            break;
        KGEN_UNROLL
        for (unsigned round = 0; round < shape::rounds; round++) {
            KGEN_UNROLL
            for (unsigned column = 0; column < Vector; column++)
                visit(shape::moved(first, round, row), offsets{{column, 0, 0}},
                      window_cell{windows[round].bytes, row, int(column)});
        }
        KGEN_UNROLL
        for (unsigned round = 0; round < shape::rounds; round++)
            store(windows[round].bytes, row, point_at(piece, shape::moved(first, round, row)));
    }
}

/* Offsets along x. A tile's real slots are from `begin` to `end`, and whole windows cover those
 * from `inner_begin` to `inner_end`. The others are its edges. */
struct tile_edges {
    int32_t begin, inner_begin, inner_end, end;
};

template <class Tiling, unsigned Vector>
KGEN_DEVICE_INLINE tile_edges edges_of(const kgen_piece &piece, uint3 tile)
{
    const auto slots = int32_t(Tiling::slots(piece, 0));
    const auto start = int32_t(tile.x * slots - piece.skip);
    const int32_t begin = start < 0 ? 0 : start;
    const int32_t end =
        start + slots < int32_t(piece.count[0]) ? start + slots : int32_t(piece.count[0]);
    const int32_t inner_begin = start < 0 ? start + int32_t(Vector) : start;
    const int32_t inner_end = end - int32_t(uint32_t(end - start) % Vector);
    if (window_shape<Tiling, Vector>::rounds > 1 || inner_end <= inner_begin)
        return {begin, end, end, end};
    return {begin, inner_begin, inner_end, end};
}

/* The threads along x share the edges of their rows, so that each makes about one call. */
template <class Tiling, unsigned Vector, class Visit>
KGEN_DEVICE_INLINE void visit_edges(const kgen_piece &piece, const tile_edges &edges, offsets first,
                                    Visit visit)
{
    using shape = window_shape<Tiling, Vector>;
    const auto left = uint32_t(edges.inner_begin - edges.begin);
    const uint32_t columns = left + uint32_t(edges.end - edges.inner_end);
    KGEN_DO_NOT_UNROLL
    for (unsigned cell = threadIdx.x; cell < columns * shape::rows;
         cell += Tiling::members(piece, 0)) {
        const unsigned column = cell / shape::rows;
        first.along[0] = column < left ? edges.begin + column : edges.inner_end + (column - left);
        const offsets at = shape::moved(first, 0, cell % shape::rows);
        if (is_inside<Tiling::index_types::rank>(piece, at))
            visit(at);
    }
}

/* load(bytes, first) fills a window, and store(bytes, row, first) empties a row of it. `on_window`
 * calls the function there, and `body` calls it on the arrays themselves. */
template <class Tiling, unsigned Vector, size_t Bytes, class Load, class OnWindow, class Store,
          class Body, class Results>
KGEN_DEVICE_INLINE void for_each_window(const kgen_piece &piece, Load load, OnWindow on_window,
                                        Store store, Body body, Results results)
{
    const typename Tiling::index_types types;
    const place at = Tiling::own_place(piece);
    typename Results::totals totals;
    for_each_tile<Tiling>(piece, [&](uint3 tile) {
        const offsets first = Tiling::first_item(piece, tile, Vector);
        if (Tiling::outer_axis > 0 &&
            !is_inside<Tiling::index_types::rank>(piece, {{0, first.along[1], first.along[2]}}))
            return;
        const bool has_edges = !Tiling::has_whole_rows(piece, tile);
        const tile_edges edges = edges_of<Tiling, Vector>(piece, tile);
        const auto x = int32_t(first.along[0]);
        if (!has_edges || (x >= edges.inner_begin && x < edges.inner_end))
            visit_windows<Tiling, Vector, Bytes>(
                piece, first, load,
                [&](const offsets &row, const offsets &ahead, window_cell cell) {
                    call(types, on_window, totals, at, piece, row, ahead, cell);
                },
                store);
        if (has_edges)
            visit_edges<Tiling, Vector>(piece, edges, first, [&](const offsets &one) {
                call(types, body, totals, at, piece, one, offsets());
            });
    });
    finish<Tiling>(piece, totals, results);
}

} // namespace kgen

#endif
