/* Sums, minima, maxima and exclusive prefix sums (scans) over a group of threads. Part of
 * <kgen/device.h>. The group is the lanes of one member (kgen_lane_), a warp (kgen_warp_) or a
 * block (kgen_block_). For threads with the values 3, 1 and 2, a sum gives each of them 6, and a
 * scan gives them 0, 3 and 4.
 *
 * Every thread of the group must make the call. Blocks may have any shape and size, and one call
 * may follow another with no barrier between them. The order of a sum depends only on the sizes of
 * the block and the warp, so every run gives the same bits.
 *
 * A warp combines its values with shuffles. A block then combines the warps' totals in shared
 * memory, between two barriers. */
#ifndef KGEN_DEVICE_COLLECTIVES_H
#define KGEN_DEVICE_COLLECTIVES_H

#include <kgen.h>
#include <kgen/device/warp.h>

namespace kgen::device
{

enum class Operation { sum, min, max };

/* As in a kernel's reductions, the minimum or maximum is NaN if either operand is. */
template <Operation Op, class T> KGEN_DEVICE_INLINE T combine(T a, T b)
{
    // NOLINTBEGIN(misc-redundant-expression): only a NaN differs from itself
    if constexpr (Op == Operation::sum)
        return T(a + b);
    else if constexpr (Op == Operation::min)
        return b < a || b != b ? b : a;
    else
        return a < b || b != b ? b : a;
    // NOLINTEND(misc-redundant-expression)
}

template <Operation Op, class T> KGEN_DEVICE_INLINE T reduce_segment(T value, int width)
{
    for (int bit = width / 2; bit > 0; bit /= 2)
        value = combine<Op>(value, kgen_shfl_xor(value, bit, width));
    return value;
}

template <Operation Op, class T> KGEN_DEVICE_INLINE T reduce_whole_warp(T value)
{
    return reduce_segment<Op>(value, KGEN_WARP_SIZE);
}

#if defined(KGEN_ON_NVIDIA) && defined(__NVCC__) && defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
/* 32-bit integers take one instruction. */
template <Operation Op, class T> KGEN_DEVICE_INLINE T reduce_in_hardware(T value)
{
    if constexpr (Op == Operation::sum)
        return __reduce_add_sync(all_lanes, value);
    else if constexpr (Op == Operation::min)
        return __reduce_min_sync(all_lanes, value);
    else
        return __reduce_max_sync(all_lanes, value);
}

template <Operation Op> KGEN_DEVICE_INLINE int reduce_whole_warp(int value)
{
    return reduce_in_hardware<Op>(value);
}

template <Operation Op> KGEN_DEVICE_INLINE unsigned reduce_whole_warp(unsigned value)
{
    return reduce_in_hardware<Op>(value);
}
#endif

template <Operation Op, class T> KGEN_DEVICE_INLINE T reduce_warp(T value)
{
    /* A test of the block rather than the warp, which the compiler can see is uniform. */
    if (threads_in_block() % KGEN_WARP_SIZE == 0)
        return reduce_whole_warp<Op>(value);

    /* Lane 0 reads only from its own warp, so only the end of the block needs a test. */
    const int threads_above = threads_in_block() - 1 - thread_in_block();
    for (int delta = KGEN_WARP_SIZE / 2; delta > 0; delta /= 2) {
        const T other = kgen_shfl_down(value, delta);
        if (delta <= threads_above)
            value = combine<Op>(value, other);
    }
    return kgen_shfl(value, 0);
}

template <class T> KGEN_DEVICE_INLINE T scan_warp_inclusive(T value)
{
    for (int delta = 1; delta < KGEN_WARP_SIZE; delta *= 2) {
        const T other = kgen_shfl_up(value, delta);
        if (delta <= lane_in_warp())
            value = T(other + value);
    }
    return value;
}

/* Subtracting the caller's own value instead would add a rounding error. */
template <class T> KGEN_DEVICE_INLINE T inclusive_to_exclusive(T inclusive)
{
    const T before = kgen_shfl_up(inclusive, 1);
    return lane_in_warp() == 0 ? T() : before;
}

/* One value from each warp, and the block's result. Raw bytes, because a __shared__ variable may
 * have no constructor; aligned, so that a batch is read with wide loads. */
template <class T> struct WarpTotals {
    static constexpr int most = KGEN_BLOCK_LIMIT / 32, result = most, batch = 8;

    alignas(alignof(T) > 16 ? alignof(T) : 16) unsigned char bytes[(most + 1) * sizeof(T)];

    __device__ __forceinline__ T &operator[](int warp)
    {
        return static_cast<T *>(static_cast<void *>(bytes))[warp];
    }

    /* Combines the first `count` totals, at least one. A batch is read before `count` matters. */
    template <Operation Op> __device__ __forceinline__ T fold(int count)
    {
        T total = (*this)[0];
        for (int warp = 1; warp < batch; warp++) {
            const T next = (*this)[warp];
            total = warp < count ? combine<Op>(total, next) : total;
        }
        for (int warp = batch; warp < count; warp++)
            total = combine<Op>(total, (*this)[warp]);
        return total;
    }
};

/* The barriers also keep the next call from writing `totals` before this call has read it. */
template <Operation Op, class T> KGEN_DEVICE_INLINE T reduce_block(T value)
{
    __shared__ WarpTotals<T> totals;
    const auto thread = unsigned(thread_in_block()), threads = unsigned(threads_in_block());
    value = reduce_warp<Op>(value);
    if (thread % KGEN_WARP_SIZE == 0)
        totals[int(thread / KGEN_WARP_SIZE)] = value;
    __syncthreads();
    if (thread == 0) {
        const int warps = int((threads + KGEN_WARP_SIZE - 1) / KGEN_WARP_SIZE);
        totals[WarpTotals<T>::result] = totals.template fold<Op>(warps);
    }
    __syncthreads();
    return totals[WarpTotals<T>::result];
}

template <class T> KGEN_DEVICE_INLINE T scan_block(T value)
{
    __shared__ WarpTotals<T> totals;
    const T inclusive = scan_warp_inclusive(value);
    /* A short warp has no such lane, and no warp after it to need its total. */
    if (lane_in_warp() == KGEN_WARP_SIZE - 1)
        totals[warp_in_block()] = inclusive;
    value = inclusive_to_exclusive(inclusive);
    __syncthreads();
    if (warp_in_block() > 0)
        value = T(totals.template fold<Operation::sum>(warp_in_block()) + value);
    __syncthreads();
    return value;
}

} // namespace kgen::device

/* In kgen_lane_sum, _min and _max, only the lanes of the caller's member must make the call. Other
 * members may have returned, or be in other code. */

template <class T> KGEN_DEVICE_INLINE T kgen_lane_sum(const kgen_team &team, T value)
{
    return kgen::device::reduce_segment<kgen::device::Operation::sum>(value, team.lanes);
}

template <class T> KGEN_DEVICE_INLINE T kgen_lane_min(const kgen_team &team, T value)
{
    return kgen::device::reduce_segment<kgen::device::Operation::min>(value, team.lanes);
}

template <class T> KGEN_DEVICE_INLINE T kgen_lane_max(const kgen_team &team, T value)
{
    return kgen::device::reduce_segment<kgen::device::Operation::max>(value, team.lanes);
}

template <class T> KGEN_DEVICE_INLINE T kgen_warp_sum(T value)
{
    return kgen::device::reduce_warp<kgen::device::Operation::sum>(value);
}

template <class T> KGEN_DEVICE_INLINE T kgen_warp_min(T value)
{
    return kgen::device::reduce_warp<kgen::device::Operation::min>(value);
}

template <class T> KGEN_DEVICE_INLINE T kgen_warp_max(T value)
{
    return kgen::device::reduce_warp<kgen::device::Operation::max>(value);
}

template <class T> KGEN_DEVICE_INLINE T kgen_warp_scan(T value)
{
    return kgen::device::inclusive_to_exclusive(kgen::device::scan_warp_inclusive(value));
}

template <class T> KGEN_DEVICE_INLINE T kgen_block_sum(T value)
{
    return kgen::device::reduce_block<kgen::device::Operation::sum>(value);
}

template <class T> KGEN_DEVICE_INLINE T kgen_block_min(T value)
{
    return kgen::device::reduce_block<kgen::device::Operation::min>(value);
}

template <class T> KGEN_DEVICE_INLINE T kgen_block_max(T value)
{
    return kgen::device::reduce_block<kgen::device::Operation::max>(value);
}

template <class T> KGEN_DEVICE_INLINE T kgen_block_scan(T value)
{
    return kgen::device::scan_block(value);
}

#endif
