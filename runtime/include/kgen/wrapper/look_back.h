/* How the tiles of a scan learn what came before them, within one launch.
 *
 * Tiles form groups of a warp's width, and groups form spans of a warp's width. Each tile publishes
 * its total, the last tile of a group that group's total, and the last of a span the total of all
 * spans so far. So with warps of 32, tile 1090 combines span 0, groups 32 and 33, and tiles 1088
 * and 1089, and one warp can read each kind at once. Which totals are combined, and in what order,
 * follows from the tile's number alone, so the bits do not depend on timing.
 *
 * A block takes the next tile number when it starts, and waits only for lower numbers. Those belong
 * to blocks that have started, in whatever order the device runs them. */
#ifndef KGEN_WRAPPER_LOOK_BACK_H
#define KGEN_WRAPPER_LOOK_BACK_H

#include <kgen/wrapper/totals.h>

namespace kgen
{

/* A combiner need not be commutative, so its operands always keep their order. */
template <class Totals>
KGEN_DEVICE_INLINE Totals merged_in_order(Totals earlier, const Totals &later)
{
    earlier.merge(later);
    return earlier;
}

/* An inclusive scan across the warp. */
template <class Totals> KGEN_DEVICE_INLINE Totals scan_warp_totals(Totals own)
{
    KGEN_UNROLL
    for (int distance = 1; distance < KGEN_WARP_SIZE; distance *= 2) {
        const Totals earlier = kgen_shfl_up(own, distance);
        if (distance <= device::lane_in_warp())
            own = merged_in_order(earlier, own);
    }
    return own;
}

template <class Totals> KGEN_DEVICE_INLINE Totals from_previous_lane(const Totals &own)
{
    const Totals earlier = kgen_shfl_up(own, 1);
    return device::lane_in_warp() ? earlier : Totals();
}

template <class Totals> KGEN_DEVICE_INLINE Totals from_last_lane(const Totals &own)
{
    return kgen_shfl(own, KGEN_WARP_SIZE - 1);
}

/* Every thread of a block calls this once. The last ticket wraps the count back to zero. */
KGEN_DEVICE_INLINE unsigned take_tile_number(const kgen_piece &piece)
{
    __shared__ unsigned ticket;
    if (gridDim.x == 1)
        return 0;
    if (threadIdx.x == 0)
        ticket = atomicInc(static_cast<unsigned *>(piece.scratch), gridDim.x - 1);
    __syncthreads();
    return ticket;
}

KGEN_DEVICE_INLINE void *first_scratch_slot(const kgen_piece &piece)
{
    return static_cast<char *>(piece.scratch) + KGEN_SCRATCH_HEADER;
}

/* A total that one block writes and others wait for. Each word has four of its bytes and a mark
 * that they are there, so that no fence is needed. */
template <class Totals> struct published_total {
    static constexpr size_t count = (sizeof(Totals) + 3) / 4;
    static constexpr uint64_t mark = uint64_t(1) << 32;

    uint64_t words[count];

    __device__ __forceinline__ void write(const Totals &totals)
    {
        uint32_t parts[count] = {};
        __builtin_memcpy(parts, &totals, sizeof totals);
        KGEN_UNROLL
        for (size_t n = 0; n < count; n++) {
#if defined(KGEN_ON_NVIDIA)
            static_cast<volatile uint64_t &>(words[n]) = mark | parts[n];
#else
            __atomic_store_n(&words[n], mark | parts[n], __ATOMIC_RELAXED);
#endif
        }
    }

    __device__ __forceinline__ void copy_to(published_total &copy) const
    {
        KGEN_UNROLL
        for (size_t n = 0; n < count; n++) {
#if defined(KGEN_ON_NVIDIA)
            copy.words[n] = static_cast<const volatile uint64_t &>(words[n]);
#else
            copy.words[n] = __atomic_load_n(&words[n], __ATOMIC_RELAXED);
#endif
        }
    }

    __device__ __forceinline__ bool is_complete() const
    {
        uint64_t marks = mark;
        KGEN_UNROLL
        for (size_t n = 0; n < count; n++)
            marks &= words[n];
        return marks;
    }

    __device__ __forceinline__ Totals value() const
    {
        uint32_t parts[count];
        KGEN_UNROLL
        for (size_t n = 0; n < count; n++)
            parts[n] = uint32_t(words[n]);
        Totals totals;
        __builtin_memcpy(static_cast<void *>(&totals), parts, sizeof totals);
        return totals;
    }
};

/* Each has its own cache line, because blocks that write and poll one line lose a sixth of their
 * speed. */
template <class Totals> struct alignas(KGEN_SCAN_SLOT_UNIT) scan_slot : published_total<Totals> {
};

/* A lane's view of one published total, or of the identity if it needs none. */
template <class Totals> struct polled_total {
    const published_total<Totals> *source;
    bool is_needed;
    published_total<Totals> seen = {};

    __device__ __forceinline__ bool is_ready() const { return !is_needed || seen.is_complete(); }
    __device__ __forceinline__ Totals value() const { return is_needed ? seen.value() : Totals(); }

    __device__ __forceinline__ void poll()
    {
        if (!is_ready())
            source->copy_to(seen);
    }
};

KGEN_DEVICE_INLINE void pause_polling()
{
#if defined(KGEN_ON_HOST)
    __threadfence(); /* the emulator counts it as a poll */
#endif
}

/* Polls the `others` meanwhile, because each poll takes as long as a load from memory. */
template <class Totals, class... Others>
KGEN_DEVICE_INLINE Totals wait_for(polled_total<Totals> &wanted, Others &...others)
{
    while (!kgen_all(wanted.is_ready())) {
        pause_polling();
        wanted.poll();
        (others.poll(), ...);
    }
    return wanted.value();
}

/* One whole warp calls this with its tile's total, and gets the combination of the piece's earlier
 * tiles. <kgen/abi.h> describes the scratch. */
template <class Totals>
KGEN_DEVICE_INLINE Totals look_back(const kgen_piece &piece, unsigned tile, const Totals &own)
{
    constexpr unsigned width = KGEN_WARP_SIZE;
    auto *of_tiles = static_cast<scan_slot<Totals> *>(first_scratch_slot(piece)) + 1;
    scan_slot<Totals> *of_groups = of_tiles + gridDim.x;
    scan_slot<Totals> *of_spans = of_groups + gridDim.x / width;
    const auto lane = unsigned(device::lane_in_warp());
    const unsigned group = tile / width, span = group / width;
    const bool ends_group = tile % width == width - 1;
    const bool ends_span = ends_group && group % width == width - 1;

    if (lane == 0)
        of_tiles[tile].write(own);
    polled_total<Totals> tiles = {of_tiles + (group * width + lane), lane < tile % width};
    polled_total<Totals> groups = {of_groups + (span * width + lane), lane < group % width};
    polled_total<Totals> spans = {of_spans + span - 1, span > 0};

    const Totals in_group = from_last_lane(scan_warp_totals(wait_for(tiles, groups, spans)));
    if (lane == 0 && ends_group)
        of_groups[group].write(merged_in_order(in_group, own));
    const Totals in_span = from_last_lane(scan_warp_totals(wait_for(groups, spans)));
    const Totals before = merged_in_order(merged_in_order(wait_for(spans), in_span), in_group);
    if (lane == 0 && ends_span)
        of_spans[span].write(merged_in_order(before, own));
    return before;
}

} // namespace kgen

#endif
