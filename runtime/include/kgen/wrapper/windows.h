/* Windows: a thread loads what some adjacent calls touch into a buffer for each array, calls the
 * function on those, and stores what the calls have written. The compiler keeps the buffers in
 * registers.
 *
 * generator/plan/window.h says when this is right. The launch has checked alignment and overlap. */
#ifndef KGEN_WRAPPER_WINDOWS_H
#define KGEN_WRAPPER_WINDOWS_H

#include <kgen/wrapper/buffers.h>
#include <kgen/wrapper/edges.h>
#include <kgen/wrapper/reduce.h>

namespace kgen
{

/* One call of a window: `row` and `column` count from the thread's first. */
struct window_cell {
    int row, column;
};

/* A thread has one window of `Vector` columns, or in rank 1 several, a block's width apart. */
template <class Tiling, unsigned Vector> struct window_shape {
    static constexpr unsigned rounds = Tiling::column_count / Vector;
    static constexpr unsigned round_step = Tiling::item_step * Vector;
    static constexpr unsigned rows = Tiling::column_items;
    static constexpr int row_axis = Tiling::row_count > 1 ? 1 : Tiling::outer_axis;
    static_assert(rows == 1 || row_axis == 1 || !Tiling::index_types::is_folded,
                  "a window's rows must be adjacent values of one index");

    static __device__ __forceinline__ offsets moved(offsets from, unsigned round, unsigned row)
    {
        from.along[0] += round * round_step;
        from.along[row_axis] += row;
        return from;
    }
};

/* Loads a window, and makes the calls of the rows in `own`. Each array has its own buffer. With one
 * for all, a compiler would turn a choice between two arrays' elements into a subscript, and keep
 * the buffer in memory. */
template <class Tiling, unsigned Vector, size_t... Bytes, class Load, class Visit, class Store>
KGEN_DEVICE_INLINE void
visit_windows(const kgen_piece &piece, const offsets &first, span own, Load &load, Visit visit,
              Store &store, buffer<Bytes * window_shape<Tiling, Vector>::rounds> &&...buffers)
{
    using shape = window_shape<Tiling, Vector>;
    using types = typename Tiling::index_types;
    KGEN_UNROLL
    for (unsigned round = 0; round < shape::rounds; round++)
        load(point_at<types>(piece, shape::moved(first, round, 0)),
             buffers.bytes + round * Bytes...);
    /* The last row goes first. It is seldom skipped, and its stores keep all loads above them. */
    KGEN_UNROLL
    for (int row = shape::rows - 1; row >= 0; row--) {
        if (row >= own.end || (row < int(shape::rows) - 1 && row < own.begin))
            continue;
        KGEN_UNROLL
        for (unsigned round = 0; round < shape::rounds; round++) {
            KGEN_UNROLL
            for (unsigned column = 0; column < Vector; column++)
                visit(shape::moved(first, round, row), offsets{{column, 0, 0}},
                      window_cell{row, int(column)}, buffers.bytes + round * Bytes...);
        }
        KGEN_UNROLL
        for (unsigned round = 0; round < shape::rounds; round++)
            store(row, point_at<types>(piece, shape::moved(first, round, row)),
                  buffers.bytes + round * Bytes...);
    }
}

/* A window that would pass the first or the last row of the interior is moved inside, so that it
 * loads only what calls there do. It then skips the rows that are another thread's. */
struct window_rows {
    int32_t shift;
    span covered; /* of the thread's rows */
    bool are_all_covered;
};

template <class Tiling, unsigned Vector, bool HasSides>
KGEN_DEVICE_INLINE window_rows rows_of(const kgen_piece &piece, const interior &inside,
                                       const offsets &first)
{
    using shape = window_shape<Tiling, Vector>;
    constexpr int32_t rows = shape::rows;
    if constexpr (rows == 1 && !HasSides)
        return {0, {0, 1}, true};
    const auto own = int32_t(first.along[shape::row_axis]);
    const span along = inside.along[shape::row_axis];
    const span covered = intersection_of({0, rows}, {along.begin - own, along.end - own});
    /* The range has enough rows to move the window into, though they may be in the piece before. */
    if constexpr (!HasSides)
        return {covered.end - rows, {0, covered.end}, true};
    constexpr int other_axis = shape::row_axis == 1 ? 2 : 1;
    if (along.end - along.begin < rows || covered.begin >= covered.end ||
        (Tiling::outer_axis == 2 && !inside.along[other_axis].holds(first.along[other_axis])))
        return {0, {0, 0}, false};
    return {covered.begin ? covered.begin : covered.end - rows, covered,
            covered.begin == 0 &&
                (covered.end == rows || along.end == int32_t(piece.count[shape::row_axis]))};
}

/* In rank 1 few threads meet an edge, so each of those makes its own calls one by one. */
template <class Tiling, unsigned Vector, class OnWindows, class OnArrays>
KGEN_DEVICE_INLINE void visit_line(const interior &inside, const offsets &first,
                                   OnWindows &on_windows, OnArrays &on_arrays)
{
    using shape = window_shape<Tiling, Vector>;
    const uint32_t last = first.along[0] + (shape::rounds - 1) * shape::round_step + Vector - 1;
    if (inside.along[0].holds(first.along[0]) && inside.along[0].holds(last)) {
        on_windows(first, span{0, 1});
        return;
    }
    KGEN_DO_NOT_UNROLL
    for (unsigned item = 0; item < Tiling::item_count; item++)
        on_arrays(offsets{{first.along[0] + item / Vector * shape::round_step + item % Vector}});
}

/* From rank 2 every row has edges, so the threads along x share their calls. */
template <class Tiling, unsigned Vector, bool HasSides, class OnWindows, class OnArrays>
KGEN_DEVICE_INLINE void visit_rows(const kgen_piece &piece, uint3 tile, const interior &inside,
                                   const offsets &first, OnWindows &on_windows, OnArrays &on_arrays)
{
    using shape = window_shape<Tiling, Vector>;
    if (!is_inside<Tiling::index_types::rank>(piece, {{0, first.along[1], first.along[2]}}))
        return;
    const auto start = int32_t(tile.x * Tiling::slots(piece, 0) - piece.skip);
    const span slots = {start, start + int32_t(Tiling::slots(piece, 0))};
    const bool is_whole = slots.begin >= inside.along[0].begin && slots.end <= inside.along[0].end;
    const tile_columns columns =
        tile_columns::of<Vector>(slots, {0, int32_t(piece.count[0])}, inside.along[0]);
    const window_rows rows = rows_of<Tiling, Vector, HasSides>(piece, inside, first);
    if ((is_whole || columns.covered.holds(first.along[0])) && (!HasSides || rows.covered.end))
        on_windows(shape::moved(first, 0, rows.shift),
                   span{rows.covered.begin - rows.shift,
                        HasSides ? rows.covered.end - rows.shift : int32_t(shape::rows)});
    if (is_whole && rows.are_all_covered)
        return;
    visit_edges<shape::rows>(
        columns, rows.covered, !HasSides || rows.are_all_covered, Tiling::calls_across(piece, 0),
        [&](uint32_t x, unsigned row) {
            on_arrays(shape::moved({{x, first.along[1], first.along[2]}}, 0, row));
        });
}

/* load(first, buffers...) fills a window, and store(row, first, buffers...) empties a row of it.
 * `on_window` calls the function there, and `body` calls it on the arrays themselves. */
template <class Tiling, unsigned Vector, bool HasSides, size_t... Bytes, class Interior, class Load,
          class OnWindow, class Store, class Body, class Results>
KGEN_DEVICE_INLINE void for_each_window(const kgen_piece &piece, const Interior &inside, Load load,
                                        OnWindow on_window, Store store, Body body, Results results)
{
    constexpr int rank = Tiling::index_types::rank;
    const typename Tiling::index_types types;
    const place at = Tiling::own_place(piece);
    typename Results::totals totals;
    auto on_windows = [&](const offsets &first, span own) {
        visit_windows<Tiling, Vector, Bytes...>(
            piece, first, own, load,
            [&](const offsets &row, const offsets &ahead, window_cell cell, auto... buffers) {
                kgen::call(types, on_window, totals, at, piece, row, ahead, cell, buffers...);
            },
            store, buffer<Bytes * window_shape<Tiling, Vector>::rounds>()...);
    };
    auto on_arrays = [&](const offsets &one) {
        if (is_inside<rank>(piece, one))
            kgen::call(types, body, totals, at, piece, one, offsets());
    };
    for_each_tile<Tiling>(piece, [&](uint3 tile) {
        const offsets first = Tiling::first_item(piece, tile, Vector);
        if constexpr (rank == 1)
            visit_line<Tiling, Vector>(inside, first, on_windows, on_arrays);
        else if constexpr (HasSides && Tiling::index_types::is_folded)
            visit_rows<Tiling, Vector, HasSides>(
                piece, tile, inside.in_plane(point_at<typename Tiling::index_types>(piece, first)),
                first, on_windows, on_arrays);
        else
            visit_rows<Tiling, Vector, HasSides>(piece, tile, inside, first, on_windows, on_arrays);
    });
    finish_reductions<Tiling>(piece, totals, results);
}

} // namespace kgen

#endif
