/* Transposed arrays: a block moves a square of each through shared memory, so that adjacent threads
 * touch adjacent elements although adjacent calls do not. See generator/plan/tile.h. */
#ifndef KGEN_WRAPPER_SHARED_TILES_H
#define KGEN_WRAPPER_SHARED_TILES_H

#include <kgen/wrapper/copies.h>
#include <kgen/wrapper/totals.h>

namespace kgen
{

/* A slot of the square: along x, and along the axis in which the arrays are contiguous. */
struct tile_cell {
    unsigned x, y;
};

template <size_t Bytes> struct shared_tile {
    alignas(16) unsigned char bytes[Bytes];
};

/* load(cell, point) and store(cell, point) move one call's elements, and `body` makes the call. */
template <class Tiling, int Axis, unsigned Side, bool Loads, bool Stores, class Load, class Body,
          class Store>
KGEN_DEVICE_INLINE void for_each_through_tile(const kgen_piece &piece, Load load, Body body,
                                              Store store)
{
    constexpr unsigned items = Tiling::item_count;
    const place at = Tiling::own_place(piece);
    const offsets corner = {{blockIdx.x * Side, blockIdx.y * (Axis == 1 ? Side : 1),
                             blockIdx.z * (Axis == 2 ? Side : 1)}};
    const auto slot = [&](tile_cell cell) {
        return corner + offsets{{cell.x, Axis == 1 ? cell.y : 0, Axis == 2 ? cell.y : 0}};
    };
    const tile_cell last = {piece.count[0] - 1 - corner.along[0],
                            piece.count[Axis] - 1 - corner.along[Axis]};
    const unsigned first_row = (Axis == 1 ? threadIdx.y : threadIdx.z) * items;
    const bool is_whole = last.x >= Side - 1 && last.y >= Side - 1;
    /* With no guard between them, the items' loads can all be issued at once. */
    const auto for_each_item = [&](bool is_transposed, auto visit) {
        const auto cell_of = [&](unsigned item) {
            return is_transposed ? tile_cell{first_row + item, threadIdx.x}
                                 : tile_cell{threadIdx.x, first_row + item};
        };
        if (is_whole) {
            KGEN_UNROLL
            for (unsigned item = 0; item < items; item++)
                visit(cell_of(0), item);
            return;
        }
        KGEN_DO_NOT_UNROLL
        for (unsigned item = 0; item < items; item++)
            if (cell_of(item).x <= last.x && cell_of(item).y <= last.y)
                visit(cell_of(item), 0);
    };
    const auto move = [&](auto &copy) {
        for_each_item(true, [&](tile_cell first, unsigned ahead) {
            point indices = point_at(piece, slot(first));
            indices.x += ahead;
            copy(tile_cell{first.x + ahead, first.y}, indices);
        });
    };

    if constexpr (Loads) {
        move(load);
        __syncthreads();
    }
    accumulators<> totals;
    for_each_item(false, [&](tile_cell first, unsigned ahead) {
        call(typename Tiling::index_types(), body, totals, at, piece, slot(first),
             offsets{{0, Axis == 1 ? ahead : 0, Axis == 2 ? ahead : 0}},
             tile_cell{first.x, first.y + ahead});
    });
    if constexpr (Stores) {
        __syncthreads();
        move(store);
    }
}

} // namespace kgen

#endif
