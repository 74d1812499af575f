/* Maps a thread to its indices. <kgen/abi.h> defines pieces, tiles, slots and items.
 *
 * A position in a piece is three 32-bit `offsets` from its origin. tiling::first_item() gives those
 * of a thread's first call, and index_of() turns them into the indices that the function takes. */
#ifndef KGEN_WRAPPER_TILING_H
#define KGEN_WRAPPER_TILING_H

#include <kgen/abi.h>
#include <kgen/device.h>

#if defined(KGEN_ON_HOST)
#define KGEN_UNROLL
#define KGEN_DO_NOT_UNROLL
#else
#define KGEN_UNROLL _Pragma("unroll")
#define KGEN_DO_NOT_UNROLL _Pragma("unroll 1")
#endif

namespace kgen
{

/* What the function may ask about its thread: the values for active() and for a kgen_team. */
struct place {
    bool is_real;
    kgen_team team;
};

/* From the piece's origin, by axis. One that lies before the origin wraps round to a huge value,
 * so that `offset < count` is the whole guard. */
struct offsets {
    uint32_t along[KGEN_MAX_RANK];
};

KGEN_DEVICE_INLINE offsets operator+(const offsets &a, const offsets &b)
{
    return {{a.along[0] + b.along[0], a.along[1] + b.along[1], a.along[2] + b.along[2]}};
}

template <int Rank> KGEN_DEVICE_INLINE bool is_inside(const kgen_piece &piece, const offsets &at)
{
    return at.along[0] < piece.count[0] && (Rank < 2 || at.along[1] < piece.count[1]) &&
           (Rank < 3 || at.along[2] < piece.count[2]);
}

/* One index: its type, and its axis. */
template <class Index, int Axis> struct axis_of {
};

/* kgen_folded_piece as a derived class, so that it binds to a reference to kgen_piece. Never copy
 * it through such a reference, which would lose `outer`. */
struct folded_piece : kgen_piece {
    kgen_outer_index outer[KGEN_MAX_FOLDED];
};
static_assert(sizeof(folded_piece) == sizeof(kgen_folded_piece),
              "folded_piece must have the layout of kgen_folded_piece");

template <bool IsFolded> struct piece_for {
    using type = kgen_piece;
};
template <> struct piece_for<true> {
    using type = folded_piece;
};

template <class... Axes> struct typed_axes {
    static constexpr int index_count = sizeof...(Axes);
    static constexpr bool is_folded = index_count > KGEN_MAX_RANK;
    static constexpr int rank = is_folded ? int(KGEN_MAX_RANK) : index_count; /* of the grid */
    using piece_type = typename piece_for<is_folded>::type;

    template <class Index> using inside = typed_axes<axis_of<Index, index_count>, Axes...>;
};

/* The types of a kernel's indices, outermost first. */
template <class... Index> struct indices : typed_axes<> {
};
template <class Outermost, class... Others>
struct indices<Outermost, Others...> : indices<Others...>::template inside<Outermost> {
};

template <unsigned Lanes>
KGEN_DEVICE_INLINE place place_in_grid(int64_t blocks_before, int64_t blocks_in_all)
{
    const unsigned thread = unsigned(device::thread_in_block());
    const int rank = int(thread / Lanes);
    const int size = int(unsigned(device::threads_in_block()) / Lanes);
    const int64_t block = blocks_before + blockIdx.x +
                          int64_t(gridDim.x) * (blockIdx.y + int64_t(gridDim.y) * blockIdx.z);
    return {
        true,
        {int(thread % Lanes), int(Lanes), rank, size, block, blocks_in_all, block * size + rank}};
}

template <unsigned Lanes> KGEN_DEVICE_INLINE place place_in_grid()
{
    return place_in_grid<Lanes>(0, int64_t(gridDim.x) * gridDim.y * gridDim.z);
}

/* Tells the compiler the block's shape, which shortens every block collective. The runtime refuses
 * any other shape. */
template <unsigned X, unsigned Y, unsigned Z> KGEN_DEVICE_INLINE void assume_block()
{
#if !defined(KGEN_ON_HOST)
    if constexpr (X > 0) {
        const uint3 size = {blockDim.x, blockDim.y, blockDim.z};
        const uint3 thread = {threadIdx.x, threadIdx.y, threadIdx.z};
        __builtin_assume(size.x == X);
        __builtin_assume(size.y == Y);
        __builtin_assume(size.z == Z);
        __builtin_assume(thread.x < X);
        __builtin_assume(Y == 1 ? thread.y == 0 : thread.y < Y);
        __builtin_assume(Z == 1 ? thread.z == 0 : thread.z < Z);
    }
#endif
}

/* The shape of a wrapper's tile. If X, Y and Z are 0, each launch chooses the block.
 *
 * A thread's items form columns, a block's width apart along x. In rank 1 each item is a column.
 * Otherwise there are `Sweep` of them, and a column lies along the outermost axis; from rank 3 it
 * may be spread over several adjacent `Rows` too. */
template <class Indices, unsigned X, unsigned Y, unsigned Z, unsigned Items, unsigned Lanes,
          bool Strides = false, unsigned Rows = 1, unsigned Sweep = 1>
struct tiling {
    static_assert(Items % (Rows * Sweep) == 0, "the items must form whole rows and columns");
    static_assert(Sweep == 1 || Indices::rank > 1, "a sweep needs a rank above 1");

    using index_types = Indices;
    static constexpr int outer_axis = Indices::rank - 1;
    static constexpr unsigned item_count = Items;
    static constexpr unsigned column_count = outer_axis == 0 ? Items : Sweep;
    static constexpr unsigned column_items = Items / column_count;
    static constexpr unsigned row_count = Rows;
    static constexpr bool strides = Strides;
    /* Along x a thread's items lie a block apart, so that warps stay coalesced. Along the other
     * axes they are adjacent, so that they share their neighbours. */
    static constexpr unsigned item_step = X / Lanes;

    static __device__ __forceinline__ place own_place(const kgen_piece &piece)
    {
        assume_block<X, Y, Z>();
        return place_in_grid<Lanes>(piece.blocks_before, piece.blocks_in_all);
    }

    /* The calls that the block makes side by side along an axis, with one item for each thread. */
    static __device__ __forceinline__ unsigned calls_across(const kgen_piece &piece, int axis)
    {
        if (axis == 0)
            return (X ? X : piece.block[0]) / Lanes;
        return axis == 1 ? (X ? Y : piece.block[1]) : (X ? Z : piece.block[2]);
    }

    static __device__ __forceinline__ unsigned items_along(int axis)
    {
        return axis == 0            ? column_count
               : axis == outer_axis ? column_items / Rows
               : axis == 1          ? Rows
                                    : 1;
    }

    static __device__ __forceinline__ unsigned slots(const kgen_piece &piece, int axis)
    {
        return calls_across(piece, axis) * items_along(axis);
    }

    /* Whether the tile's slots along x are all real. */
    static __device__ __forceinline__ bool has_whole_rows(const kgen_piece &piece, uint3 tile)
    {
        const uint32_t first = tile.x * slots(piece, 0) - piece.skip;
        return first < piece.count[0] && first + slots(piece, 0) <= piece.count[0];
    }

    /* From the thread's first item to an item of one of its columns. */
    static __device__ __forceinline__ offsets ahead_to(unsigned column, unsigned item)
    {
        offsets ahead = {{column * item_step, item % Rows, 0}};
        if constexpr (outer_axis > 0)
            ahead.along[outer_axis] = item / Rows;
        return ahead;
    }

    /* The offsets of the thread's first item, if each thread has `run` adjacent items along x. */
    static __device__ __forceinline__ offsets first_item(const kgen_piece &piece, uint3 tile,
                                                         unsigned run = 1)
    {
        const unsigned y = outer_axis >= 1 ? threadIdx.y * items_along(1) : 0;
        const unsigned z = outer_axis == 2 ? threadIdx.z * items_along(2) : 0;
        return {{tile.x * slots(piece, 0) + threadIdx.x / Lanes * run - piece.skip,
                 outer_axis >= 1 ? tile.y * slots(piece, 1) + y : 0,
                 outer_axis == 2 ? tile.z * slots(piece, 2) + z : 0}};
    }
};

/* Calls visit(tile) for the block's tile, or for each of them if the wrapper strides. */
template <class Tiling, class Visit>
KGEN_DEVICE_INLINE void for_each_tile(const kgen_piece &piece, Visit visit)
{
    if constexpr (Tiling::strides) {
        constexpr int outer = Tiling::outer_axis;
        uint3 tile;
        tile.z = outer == 2 ? blockIdx.z : 0;
        do {
            tile.y = outer >= 1 ? blockIdx.y : 0;
            do {
                KGEN_DO_NOT_UNROLL
                for (tile.x = blockIdx.x;
                     tile.x * Tiling::slots(piece, 0) < piece.count[0] + piece.skip;
                     tile.x += gridDim.x)
                    visit(tile);
                tile.y += gridDim.y;
            } while (outer >= 1 && tile.y * Tiling::slots(piece, 1) < piece.count[1]);
            tile.z += gridDim.z;
        } while (outer == 2 && tile.z * Tiling::slots(piece, 2) < piece.count[2]);
    } else {
        visit(uint3{blockIdx.x, blockIdx.y, blockIdx.z});
    }
}

/* `ahead` is added in the index's own (promoted) type, where the compiler can fold it into
 * addresses and see that one item's neighbour is the next item. */
template <class Index>
KGEN_DEVICE_INLINE Index index_at(const kgen_piece &piece, int axis, const offsets &first,
                                  const offsets &ahead)
{
    const auto base = Index(uint64_t(piece.origin[axis]) + first.along[axis]);
    return Index(base + decltype(+base)(ahead.along[axis]));
}

/* How often a folded index wraps round in that many steps; see kgen_outer_index. */
KGEN_DEVICE_INLINE uint32_t wrap_count(const kgen_outer_index &index, uint32_t steps)
{
    const uint64_t moved = index.phase + steps;
    const uint64_t low = moved * uint32_t(index.reciprocal) >> 32;
    return uint32_t((moved * uint32_t(index.reciprocal >> 32) + low) >> 32);
}

/* One of the indices that are folded into z, of `Count` in all. */
template <int Axis, int Count>
KGEN_DEVICE_INLINE uint64_t outer_index(const kgen_piece &piece, uint32_t plane)
{
    const kgen_outer_index *outer = static_cast<const folded_piece &>(piece).outer;
    uint32_t steps = plane;
    KGEN_UNROLL
    for (int inner = KGEN_FOLDED_AXIS; inner < Axis; inner++)
        steps = wrap_count(outer[inner - KGEN_FOLDED_AXIS], steps);
    const kgen_outer_index &own = outer[Axis - KGEN_FOLDED_AXIS];
    return own.first + steps - (Axis + 1 < Count ? wrap_count(own, steps) * own.count : 0);
}

/* Any of a kernel's `Count` indices. */
template <class Index, int Axis, int Count>
KGEN_DEVICE_INLINE Index index_of(const kgen_piece &piece, const offsets &first,
                                  const offsets &ahead)
{
    if constexpr (Count > KGEN_MAX_RANK && Axis >= KGEN_FOLDED_AXIS)
        return Index(outer_index<Axis, Count>(piece, (first + ahead).along[KGEN_FOLDED_AXIS]));
    else
        return index_at<Index>(piece, Axis, first, ahead);
}

} // namespace kgen

#endif
