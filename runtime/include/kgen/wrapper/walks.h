/* The two ways for a grid to cover a range with calls on the user's own pointers. */
#ifndef KGEN_WRAPPER_WALKS_H
#define KGEN_WRAPPER_WALKS_H

#include <kgen/wrapper/reduce.h>

namespace kgen
{

/* Calls visit(first, ahead) for the items of `Columns` columns, if they are all in the range. With
 * no guard between them, the items' loads can all be issued at once. */
template <class Tiling, unsigned Columns, class Visit>
KGEN_DEVICE_INLINE bool visit_if_whole(const kgen_piece &piece, const offsets &first, Visit &visit)
{
    constexpr int rank = Tiling::index_types::rank;
    if (!is_inside<rank>(piece, first) ||
        !is_inside<rank>(piece, first + Tiling::ahead_to(Columns - 1, Tiling::column_items - 1)))
        return false;
    KGEN_UNROLL
    for (unsigned item = 0; item < Tiling::column_items; item++) {
        KGEN_UNROLL
        for (unsigned column = 0; column < Columns; column++)
            visit(first, Tiling::ahead_to(column, item));
    }
    return true;
}

/* The range guard: each thread calls for those of its items that are in the range. */
template <class Tiling, class Body, class Results = results<>>
KGEN_DEVICE_INLINE void for_each_in_range(const kgen_piece &piece, Body body,
                                          Results results = Results())
{
    constexpr int rank = Tiling::index_types::rank;
    constexpr unsigned columns = Tiling::column_count;
    const typename Tiling::index_types types;
    const place at = Tiling::own_place(piece);
    typename Results::totals totals;
    auto visit = [&](const offsets &first, const offsets &ahead) {
        call(types, body, totals, at, piece, first, ahead);
    };
    for_each_tile<Tiling>(piece, [&](uint3 tile) {
        const offsets first = Tiling::first_item(piece, tile);
        if (columns > 1 && visit_if_whole<Tiling, columns>(piece, first, visit))
            return;
        KGEN_DO_NOT_UNROLL
        for (unsigned column = 0; column < columns; column++) {
            const offsets top = first + Tiling::ahead_to(column, 0);
            if (!is_inside<rank>(piece, top) || visit_if_whole<Tiling, 1>(piece, top, visit))
                continue;
            KGEN_DO_NOT_UNROLL
            for (unsigned item = 0; item + 1 < Tiling::column_items; item++) {
                const offsets one = top + Tiling::ahead_to(0, item);
                if (is_inside<rank>(piece, one))
                    visit(one, offsets());
            }
        }
    });
    finish<Tiling>(piece, totals, results);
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
        call(typename Tiling::index_types(), body, totals, at, piece, first, offsets());
    finish<Tiling>(piece, totals, results);
}

} // namespace kgen

#endif
