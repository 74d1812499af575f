/* A thread's place in its block and warp, and sets of a warp's lanes. The compiler's or the
 * emulator's threadIdx and blockDim are declared before this is read. */
#ifndef KGEN_DEVICE_THREADS_H
#define KGEN_DEVICE_THREADS_H

#include <kgen/target.h>

/* Internal linkage, because the objects of one program may be built for different widths. */
#define KGEN_DEVICE_INLINE static __device__ __forceinline__

/* Often only one lane initialises the value that it passes to a shuffle. Without this attribute,
 * clang concludes that every lane took the branch that initialises it. */
#if defined(__clang__) && __clang_major__ >= 16 && !defined(__NVCC__) && !defined(KGEN_PARSE)
#define KGEN_MAYBE_UNSET __attribute__((__maybe_undef__))
#else
#define KGEN_MAYBE_UNSET
#endif

namespace kgen::device
{

#if KGEN_WARP_SIZE == 64
using Lanes = unsigned long long;
#else
using Lanes = unsigned;
#endif

static constexpr Lanes all_lanes = ~Lanes(0);

/* What a shuffle carries for a T. In HIP 5 threadIdx.x, and in HIP 7 warpSize, is an empty object
 * that converts to a number. */
template <class T> constexpr bool is_empty = __is_empty(T);
template <class T, bool IsEmpty = is_empty<T>, class = void> struct Carrier {
    using Type = T;
};
template <class T> struct Carrier<T, true, decltype(void(+T()))> {
    using Type = decltype(+T());
};
template <class T> using Carried = typename Carrier<T>::Type;

/* Each warp is KGEN_WARP_SIZE consecutive threads in this numbering. */
KGEN_DEVICE_INLINE int thread_in_block()
{
    return int(threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z));
}

KGEN_DEVICE_INLINE int threads_in_block()
{
    return int(blockDim.x * blockDim.y * blockDim.z);
}

KGEN_DEVICE_INLINE int lane_in_warp()
{
    return thread_in_block() & (KGEN_WARP_SIZE - 1);
}

KGEN_DEVICE_INLINE int warp_in_block()
{
    return int(unsigned(thread_in_block()) / KGEN_WARP_SIZE);
}

/* The aligned run of `width` lanes, a power of two, that holds the caller. */
KGEN_DEVICE_INLINE Lanes segment_lanes(int width)
{
    if (width >= KGEN_WARP_SIZE)
        return all_lanes;
    return ((Lanes(1) << width) - 1) << (lane_in_warp() & -width);
}

/* The mask of a `_sync` call. CUDA code writes 0xffffffff for a whole warp, however wide. */
template <class Mask> KGEN_DEVICE_INLINE Lanes named_lanes(Mask mask)
{
    return sizeof mask == 4 && unsigned(mask) == ~0U ? all_lanes : Lanes(mask);
}

} // namespace kgen::device

#endif
