/* Transposed arrays: a block moves a square of each through shared memory, so that adjacent threads
 * touch adjacent elements although adjacent calls do not. See generator/plan/tile.h. */
#ifndef KGEN_WRAPPER_SHARED_TILES_H
#define KGEN_WRAPPER_SHARED_TILES_H

#include <kgen/wrapper/copies.h>
#include <kgen/wrapper/totals.h>

namespace kgen
{

template <size_t Bytes> struct shared_tile {
    alignas(16) unsigned char bytes[Bytes];
};

/* A slot of the square: along x, and along the axis in which the arrays are contiguous. */
struct tile_cell {
    unsigned x, y;
};

/* A block's square. A thread's items are a column of it for the calls, and a row for the copies. */
template <class Tiling, int Axis, unsigned Side> struct square {
    using types = typename Tiling::index_types;
    static constexpr unsigned items = Tiling::item_count;

    offsets corner;
    tile_cell last; /* of the range; it may be beyond the square */

    __device__ __forceinline__ explicit square(const kgen_piece &piece)
        : corner{{blockIdx.x * Side, blockIdx.y * (Axis == 1 ? Side : 1),
                  blockIdx.z * (Axis == 2 ? Side : 1)}},
          last{piece.count[0] - 1 - corner.along[0], piece.count[Axis] - 1 - corner.along[Axis]}
    {
    }

    __device__ __forceinline__ bool is_whole() const
    {
        return last.x >= Side - 1 && last.y >= Side - 1;
    }

    __device__ __forceinline__ offsets slot(tile_cell cell) const
    {
        return corner + offsets{{cell.x, Axis == 1 ? cell.y : 0, Axis == 2 ? cell.y : 0}};
    }

    /* Along a folded axis, an index may start its range again between two cells. */
    __device__ __forceinline__ bool is_consecutive(const kgen_piece &piece, tile_cell from,
                                                   tile_cell to) const
    {
        if constexpr (types::is_folded && Axis == KGEN_FOLDED_AXIS)
            return uint64_t(point_at<types>(piece, slot(to)).z) -
                       uint64_t(point_at<types>(piece, slot(from)).z) ==
                   to.y - from.y;
        else
            return true;
    }

    /* Calls visit(cell, slot, indices) for the thread's items. With no guard between them, their
     * loads can all be issued at once; so if they may repeat, those outside the range are clamped.
     */
    template <bool IsRow, bool MayRepeat, class Visit>
    __device__ __forceinline__ void for_each_item(const kgen_piece &piece, Visit visit) const
    {
        const unsigned first = (Axis == 1 ? threadIdx.y : threadIdx.z) * items;
        const auto cell_of = [&](unsigned item) {
            return IsRow ? tile_cell{first + item, threadIdx.x}
                         : tile_cell{threadIdx.x, first + item};
        };
        if (is_whole() && is_consecutive(piece, cell_of(0), cell_of(items - 1))) {
            point indices = point_at<types>(piece, slot(cell_of(0)));
            KGEN_UNROLL
            for (unsigned item = 0; item < items; item++) {
                visit(cell_of(item), slot(cell_of(item)), indices);
                ++(IsRow ? indices.x : Axis == 1 ? indices.y : indices.z);
            }
        } else if constexpr (MayRepeat) {
            KGEN_UNROLL
            for (unsigned item = 0; item < items; item++) {
                const tile_cell cell = cell_of(item);
                const offsets inside =
                    slot({cell.x < last.x ? cell.x : last.x, cell.y < last.y ? cell.y : last.y});
                visit(cell, inside, point_at<types>(piece, inside));
            }
        } else {
            KGEN_DO_NOT_UNROLL
            for (unsigned item = 0; item < items; item++)
                if (cell_of(item).x <= last.x && cell_of(item).y <= last.y)
                    visit(cell_of(item), slot(cell_of(item)),
                          point_at<types>(piece, slot(cell_of(item))));
        }
    }
};

/* load(cell, indices) and store(cell, indices) move one call's elements. `body` makes the call. */
template <class Tiling, int Axis, unsigned Side, bool Loads, bool Stores, class Load, class Body,
          class Store>
KGEN_DEVICE_INLINE void for_each_through_tile(const kgen_piece &piece, Load load, Body body,
                                              Store store)
{
    const place at = Tiling::own_place(piece);
    const square<Tiling, Axis, Side> own(piece);
    if constexpr (Loads) {
        own.template for_each_item<true, true>(
            piece, [&](tile_cell cell, offsets /*slot*/, point indices) { load(cell, indices); });
        __syncthreads();
    }
    accumulators<> totals;
    own.template for_each_item<false, false>(
        piece, [&](tile_cell cell, offsets slot, point indices) {
            kgen::call(typename Tiling::index_types(), body, totals, at, piece, slot, offsets(),
                       cell, indices);
        });
    if constexpr (Stores) {
        __syncthreads();
        own.template for_each_item<true, false>(
            piece, [&](tile_cell cell, offsets /*slot*/, point indices) { store(cell, indices); });
    }
}

} // namespace kgen

#endif
