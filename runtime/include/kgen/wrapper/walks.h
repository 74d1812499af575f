/* The two simple ways for a grid to cover a range. Both call the function on the user's own arrays.
 * In for_each_in_range(), threads past the end of the range make no call. In for_each_clamped(),
 * they repeat the last index, so that every thread reaches the function's barriers. */
#ifndef KGEN_WRAPPER_WALKS_H
#define KGEN_WRAPPER_WALKS_H

#include <kgen/wrapper/reduce.h>

namespace kgen
{

/* Calls visit(first, ahead) for each item of the first `Columns` columns. With no guard between
 * them, the items' loads can all be issued at once. */
template <class Tiling, unsigned Columns, class Visit>
KGEN_DEVICE_INLINE void visit_unguarded(const offsets &first, Visit &visit)
{
    KGEN_UNROLL
    for (unsigned item = 0; item < Tiling::column_items; item++) {
        KGEN_UNROLL
        for (unsigned column = 0; column < Columns; column++)
            visit(first, Tiling::ahead_to(column, item));
    }
}

/* Visits the items of one column that are in the range. */
template <class Tiling, class Visit>
KGEN_DEVICE_INLINE void visit_column(const kgen_piece &piece, const offsets &first, Visit &visit)
{
    constexpr int rank = Tiling::index_types::rank;
    constexpr unsigned items = Tiling::column_items;
    if (!is_inside<rank>(piece, first))
        return;
    if (is_inside<rank>(piece, first + Tiling::ahead_to(0, items - 1))) {
        visit_unguarded<Tiling, 1>(first, visit);
        return;
    }
    /* The last item is outside, so the loop can skip it, except with two items. nvcc would merge a
     * loop of one call with the first call above, and the second call's loads would wait for it. */
    constexpr unsigned skipped = items == 2 ? 0 : 1;
    KGEN_DO_NOT_UNROLL
    for (unsigned item = 0; item + skipped < items; item++) {
        const offsets one = first + Tiling::ahead_to(0, item);
        if (is_inside<rank>(piece, one))
            visit(one, offsets());
    }
}

/* The same for all of a thread's columns. Along x the whole tile takes one path, because a warp
 * that split at a row's end would run both in turn. */
template <class Tiling, class Visit>
KGEN_DEVICE_INLINE void visit_columns(const kgen_piece &piece, uint3 tile, const offsets &first,
                                      Visit &visit)
{
    constexpr int rank = Tiling::index_types::rank;
    if (Tiling::has_whole_rows(piece, tile) &&
        is_inside<rank>(piece, first + Tiling::ahead_to(0, Tiling::column_items - 1))) {
        visit_unguarded<Tiling, Tiling::column_count>(first, visit);
        return;
    }
    /* Unrolled, so that the compiler can still start the loads of short columns together. */
    KGEN_UNROLL
    for (unsigned column = 0; column < Tiling::column_count; column++)
        visit_column<Tiling>(piece, first + Tiling::ahead_to(column, 0), visit);
}

/* The range guard: each thread calls for those of its items that are in the range. */
template <class Tiling, class Body, class Results = results<>>
KGEN_DEVICE_INLINE void for_each_in_range(const kgen_piece &piece, Body body,
                                          Results results = Results())
{
    const typename Tiling::index_types types;
    const place at = Tiling::own_place(piece);
    typename Results::totals totals;
    auto visit = [&](const offsets &first, const offsets &ahead) {
        kgen::call(types, body, totals, at, piece, first, ahead);
    };
    for_each_tile<Tiling>(piece, [&](uint3 tile) {
        const offsets first = Tiling::first_item(piece, tile);
        if constexpr (Tiling::column_count == 1)
            visit_column<Tiling>(piece, first, visit);
        else
            visit_columns<Tiling>(piece, tile, first, visit);
    });
    finish_reductions<Tiling>(piece, totals, results);
}

/* No guard: every thread calls, with its index clamped into the range. */
template <class Tiling, class Body, class Results = results<>>
KGEN_DEVICE_INLINE void for_each_clamped(const kgen_piece &piece, Body body,
                                         Results results = Results())
{
    place at = Tiling::own_place(piece);
    offsets first = Tiling::first_item(piece, uint3{blockIdx.x, blockIdx.y, blockIdx.z});
    for (int axis = 0; axis <= Tiling::outer_axis; axis++) {
        if (first.along[axis] >= piece.count[axis]) {
            first.along[axis] = piece.count[axis] - 1;
            at.is_real = false;
        }
    }
    typename Results::totals totals;
    /* Only a reduction is launched on an empty range, to store its identity. */
    if (!Results::are_wanted || piece.count[0] > 0)
        kgen::call(typename Tiling::index_types(), body, totals, at, piece, first, offsets());
    finish_reductions<Tiling>(piece, totals, results);
}

} // namespace kgen

#endif
