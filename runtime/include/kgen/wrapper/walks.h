/* The two ways for a grid to cover a range with calls on the user's own pointers. */
#ifndef KGEN_WRAPPER_WALKS_H
#define KGEN_WRAPPER_WALKS_H

#include <kgen/wrapper/reduce.h>

namespace kgen
{

/* The range guard: each thread calls for those of its items that are in the range. */
template <class Tiling, class Body, class Results = results<>>
KGEN_DEVICE_INLINE void for_each_in_range(const kgen_piece &piece, Body body,
                                          Results results = Results())
{
    constexpr int rank = Tiling::index_types::rank;
    constexpr unsigned items = Tiling::item_count;
    const typename Tiling::index_types types;
    const place at = Tiling::own_place(piece);
    typename Results::totals totals;
    for_each_tile<Tiling>(piece, [&](uint3 tile) {
        const offsets first = Tiling::first_item(piece, tile);
        if (!is_inside<rank>(piece, first))
            return;
        if (is_inside<rank>(piece, first + Tiling::ahead_to(items - 1))) {
            /* With no guard between them, the items' loads can all be issued at once. */
            KGEN_UNROLL
            for (unsigned item = 0; item < items; item++)
                call(types, body, totals, at, piece, first, Tiling::ahead_to(item));
            return;
        }
        KGEN_DO_NOT_UNROLL
        for (unsigned item = 0; item + 1 < items; item++) {
            const offsets one = first + Tiling::ahead_to(item);
            if (is_inside<rank>(piece, one))
                call(types, body, totals, at, piece, one, offsets());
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
