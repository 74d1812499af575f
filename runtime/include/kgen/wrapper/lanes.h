/* The threads that share an index in a kernel with lane loops. They all run the function with the
 * same values, so they take the same branches, and only part ways inside a lane loop. */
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

/* Two sets are used in turn, so that one barrier is enough for each exchange. Types of about one
 * size share them, which bounds a kernel's shared memory. */
template <size_t Bytes> KGEN_DEVICE_INLINE unsigned char *slots_of_warps(unsigned turn)
{
    alignas(Bytes < 16 ? 16 : Bytes)
        __shared__ unsigned char slots[2][KGEN_BLOCK_LIMIT / KGEN_WARP_SIZE * Bytes];
    return slots[turn];
}

/* They are a row of the block: all of it if `IsBlock`, and otherwise a power of two that is at most
 * a warp. `Count` is 0 if each launch chooses. If all rows are `InStep`, they meet at the same
 * places, so a shuffle can name the whole warp, which is much faster than naming a part of it. */
template <bool IsBlock, unsigned Count, bool InStep, int Batch, bool TakeWindows = true>
struct lanes {
    static constexpr bool is_block = IsBlock, take_windows = TakeWindows;
    static constexpr int batch = Batch;

    const unsigned count = Count ? Count : blockDim.x, own = threadIdx.x;
    held_row<Batch> held[KGEN_HELD_ROWS];
    bool goes_back = false; /* each pass starts where the last one ended, whose data is nearest */
    unsigned turn = 0;

    bool may_give_up; /* see with_lanes() in members.h */
    bool has_given_up = false;

    __device__ __forceinline__ explicit lanes(bool is_trial) : may_give_up(is_trial) {}

    /* Rows that are in step must stay so. */
    __device__ __forceinline__ bool gives_up_if(bool is_needed)
    {
        has_given_up = InStep && !IsBlock ? kgen_any(is_needed) : is_needed;
        if (IsBlock && has_given_up && turn) /* the next call starts with the same slots */
            __syncthreads();
        return has_given_up;
    }

    /* Of the part of the warp that takes part in a shuffle. */
    __device__ __forceinline__ int width() const
    {
        return IsBlock || InStep ? KGEN_WARP_SIZE : int(count);
    }

    template <class T> __device__ __forceinline__ T from_first_in_warp(const T &value) const
    {
        return kgen_shfl(value, IsBlock || !InStep ? 0 : int(threadIdx.y * count), width());
    }

    __device__ __forceinline__ void meet() const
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
        meet();
        may_give_up = false;
        KGEN_UNROLL
        for (auto &row : held)
            row.is_loaded = false;
    }

    template <class T> __device__ __forceinline__ unsigned char *next_slots()
    {
        static_assert(sizeof(T) <= 256, "the reductions of a lane loop are too large");
        turn ^= 1;
        return slots_of_warps < sizeof(T) <= 8 ? 8 : sizeof(T) <= 64 ? 64 : 256 > (turn);
    }

    template <class T> __device__ __forceinline__ void broadcast(T &variable)
    {
        auto value = variable; /* without any volatile */
        if constexpr (IsBlock) {
            unsigned char *slot = next_slots<decltype(value)>();
            if (own == 0)
                __builtin_memcpy(slot, &value, sizeof value);
            __syncthreads();
            __builtin_memcpy(&value, slot, sizeof value);
        } else {
            value = from_first_in_warp(value);
        }
        variable = value;
    }

    /* The first lane of each `group` is the left operand of every step. */
    template <class Totals>
    __device__ __forceinline__ void merge_among(Totals &totals, unsigned group) const
    {
        for (unsigned distance = group / 2; distance > 0; distance /= 2)
            totals.merge(kgen_shfl_xor(totals, int(distance), width()));
    }

    /* Gives every lane the same bits. */
    template <class Totals> __device__ __forceinline__ void combine(Totals &totals)
    {
        merge_among(totals, IsBlock ? KGEN_WARP_SIZE : count);
        if constexpr (IsBlock) {
            auto *of_warps = reinterpret_cast<Totals *>(next_slots<Totals>());
            const unsigned lane = own % KGEN_WARP_SIZE;
            if (lane == 0)
                of_warps[own / KGEN_WARP_SIZE] = totals;
            __syncthreads();
            const unsigned warps = count / KGEN_WARP_SIZE;
            totals = lane < warps ? of_warps[lane] : Totals();
            merge_among(totals, warps > 8 ? KGEN_WARP_SIZE : warps > 2 ? 8 : 2);
        }
        totals = from_first_in_warp(totals);
    }

    /* Lane 0 evaluates an expression, and the others get its value and what it has changed. The
     * call stands among the user's macros, hence the prefix. */
    template <class Expression, class... Changed>
    __device__ __forceinline__ auto kgen_once(Expression expression, Changed &...changed)
    {
        meet();
        if constexpr (__is_same(decltype(expression()), void)) {
            if (own == 0)
                expression();
            publish();
            (broadcast(changed), ...);
        } else {
            auto value = own == 0 ? expression() : decltype(expression())();
            publish();
            (broadcast(changed), ...);
            broadcast(value);
            return value;
        }
    }
};

} // namespace kgen

#endif
