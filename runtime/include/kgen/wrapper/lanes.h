/* The lanes of an index: the threads that share one call in a kernel with lane loops.
 *
 * They all run the function with the same values, so they take the same branches. They differ only
 * inside a lane loop, and in an expression with an effect, which lane 0 evaluates for all. This
 * file has what they need to synchronise and to exchange values. */
#ifndef KGEN_WRAPPER_LANES_H
#define KGEN_WRAPPER_LANES_H

#include <kgen/wrapper/buffers.h>
#include <kgen/wrapper/reduce.h>

namespace kgen
{

/* A lane's part of a row, kept from one loop to the next: one word for each window of a batch. */
template <int Batch> struct held_row {
    const unsigned char *first = nullptr;
    uint64_t reach = 0; /* tells apart batches that start at one address */
    bool is_loaded = false, is_current = false;
    alignas(16) unsigned char words[Batch][16];

    __device__ __forceinline__ held_row()
    {
#if defined(KGEN_ON_HOST)
        __builtin_memset(words, 0, sizeof words); /* or gcc warns */
#endif
    }

    template <size_t Bytes>
    __device__ __forceinline__ void load(int window, uint64_t own_reach, unsigned char *address)
    {
        if (window == 0) {
            is_current = is_loaded && first == address && reach == own_reach;
            is_loaded = true;
            first = address;
            reach = own_reach;
        }
        if (!is_current)
            copy_in<Bytes, Bytes>(words[window], address);
    }

    template <size_t Bytes> __device__ __forceinline__ void copy_to(int window, unsigned char *to)
    {
        __builtin_memcpy(to, words[window], Bytes);
    }
};

/* Shared memory with a slot for each warp. Two sets are used in turn, so that one barrier is enough
 * for each exchange. Types of similar size share them, which bounds a kernel's shared memory. */
template <size_t Bytes> KGEN_DEVICE_INLINE unsigned char *exchange_slots(unsigned slot_set)
{
    alignas(Bytes < 16 ? 16 : Bytes)
        __shared__ unsigned char slots[2][KGEN_BLOCK_LIMIT / KGEN_WARP_SIZE * Bytes];
    return slots[slot_set];
}

/* An index's lanes are the threads along x. With `IsBlock` they are the whole block. Otherwise
 * their number is a power of two, and at most a warp. `Count` is that number, or 0 if each launch
 * chooses it. With `InStep`, the lanes of all indices in a warp synchronise at the same places. A
 * shuffle can then name the whole warp, which is much faster than naming a part of it. */
template <bool IsBlock, unsigned Count, bool InStep, int Batch, bool TakeWindows = true>
struct lanes {
    static constexpr bool is_block = IsBlock, take_windows = TakeWindows;
    static constexpr int batch = Batch;

    const unsigned count = Count ? Count : blockDim.x, lane = threadIdx.x;
    held_row<Batch> held[KGEN_HELD_ROWS];
    bool is_reversed = false; /* a loop starts where the last one ended, which is still cached */
    unsigned slot_set = 0;

    bool may_give_up; /* see with_lanes() in members.h */
    bool has_given_up = false;

    __device__ __forceinline__ explicit lanes(bool is_trial) : may_give_up(is_trial) {}

    /* Indices that are in step must stay so, so they all give up if one does. */
    __device__ __forceinline__ bool gives_up_if(bool is_needed)
    {
        has_given_up = InStep && !IsBlock ? kgen_any(is_needed) : is_needed;
        if (IsBlock && has_given_up && slot_set) /* the next call starts with the same slots */
            __syncthreads();
        return has_given_up;
    }

    /* The number of threads that take part in a shuffle. */
    __device__ __forceinline__ int width() const
    {
        return IsBlock || InStep ? KGEN_WARP_SIZE : int(count);
    }

    template <class T> __device__ __forceinline__ T from_first_in_warp(const T &value) const
    {
        return kgen_shfl(value, IsBlock || !InStep ? 0 : int(threadIdx.y * count), width());
    }

    __device__ __forceinline__ void synchronise() const
    {
        if constexpr (IsBlock)
            __syncthreads();
        else
#if defined(KGEN_ON_AMD)
            device::order_wave();
#else
            __syncwarp(device::segment_lanes(width()));
#endif
    }

    /* Makes each lane's stores visible to the others. */
    __device__ __forceinline__ void publish()
    {
        synchronise();
        may_give_up = false;
        KGEN_UNROLL
        for (auto &row : held)
            row.is_loaded = false;
    }

    template <class T> __device__ __forceinline__ unsigned char *next_slots()
    {
        static_assert(
            sizeof(T) <= 256,
            "the reduced variables of a lane loop exceed 256 bytes: split the loop in two");
        slot_set ^= 1;
        return exchange_slots < sizeof(T) <= 8 ? 8 : sizeof(T) <= 64 ? 64 : 256 > (slot_set);
    }

    template <class T> __device__ __forceinline__ void broadcast(T &variable)
    {
        auto value = variable; /* without any volatile */
        if constexpr (IsBlock) {
            unsigned char *slot = next_slots<decltype(value)>();
            if (lane == 0)
                __builtin_memcpy(slot, &value, sizeof value);
            __syncthreads();
            __builtin_memcpy(&value, slot, sizeof value);
        } else {
            value = from_first_in_warp(value);
        }
        variable = value;
    }

    /* Merges within each run of `group` lanes. Its first lane is the left operand of every step. */
    template <class Totals>
    __device__ __forceinline__ void merge_in_groups(Totals &totals, unsigned group) const
    {
        for (unsigned distance = group / 2; distance > 0; distance /= 2)
            totals.merge(kgen_shfl_xor(totals, int(distance), width()));
    }

    /* Merges all lanes' totals, and gives every lane the same bits. */
    template <class Totals> __device__ __forceinline__ void combine(Totals &totals)
    {
        merge_in_groups(totals, IsBlock ? KGEN_WARP_SIZE : count);
        if constexpr (IsBlock) {
            auto *of_warps = reinterpret_cast<Totals *>(next_slots<Totals>());
            const unsigned in_warp = lane % KGEN_WARP_SIZE;
            if (in_warp == 0)
                of_warps[lane / KGEN_WARP_SIZE] = totals;
            __syncthreads();
            const unsigned warps = count / KGEN_WARP_SIZE;
            totals = in_warp < warps ? of_warps[in_warp] : Totals();
            merge_in_groups(totals, warps > 8 ? KGEN_WARP_SIZE : warps > 2 ? 8 : 2);
        }
        totals = from_first_in_warp(totals);
    }

    /* Lane 0 evaluates an expression, and the others get its value and what it has changed. The
     * name has a prefix because the user's macros are in force where it is called. */
    template <class Expression, class... Changed>
    __device__ __forceinline__ auto kgen_once(Expression expression, Changed &...changed)
    {
        synchronise();
        if constexpr (__is_same(decltype(expression()), void)) {
            if (lane == 0)
                expression();
            publish();
            (broadcast(changed), ...);
        } else {
            auto value = lane == 0 ? expression() : decltype(expression())();
            publish();
            (broadcast(changed), ...);
            broadcast(value);
            return value;
        }
    }
};

} // namespace kgen

#endif
