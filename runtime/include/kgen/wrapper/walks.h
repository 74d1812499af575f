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
    constexpr int outer = Tiling::outer_axis;
    constexpr unsigned span = (Tiling::item_count - 1) * Tiling::item_step;
    const typename Tiling::index_types types;
    const place at = Tiling::own_place(piece);
    typename Results::totals totals;
    for_each_tile<Tiling>(piece, [&](uint3 tile) {
        offsets first = Tiling::first_item(piece, tile);
        for (int axis = 0; axis < outer; axis++)
            if (first.along[axis] >= piece.count[axis])
                return;
        const uint32_t count = piece.count[outer];
        if (first.along[outer] < count && first.along[outer] + span < count) {
            /* With no guard between them, the items' loads can all be issued at once. */
            KGEN_UNROLL
            for (unsigned item = 0; item < Tiling::item_count; item++) {
                offsets ahead = {};
                ahead.along[outer] = item * Tiling::item_step;
                call(types, body, totals, at, piece, first, ahead);
            }
        } else if constexpr (Tiling::item_count > 1) {
            KGEN_DO_NOT_UNROLL
            for (unsigned item = 0; item < Tiling::item_count;
                 item++, first.along[outer] += Tiling::item_step)
                if (first.along[outer] < count)
                    call(types, body, totals, at, piece, first, offsets());
        }
    });
    finish(piece, totals, results);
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
    finish(piece, totals, results);
}

} // namespace kgen

#endif
