/* Shuffles and votes that work for warps of 32 and of 64 threads, and take no lane mask. Part of
 * <kgen/device.h>. A lane is a thread's position in its warp.
 *
 *   const float left = kgen_shfl_up(value, 1);     (the value of the previous lane)
 *
 * Every thread of the warp must make the call. With a `width`, which is a power of two, the warp is
 * divided into segments of that many lanes, and only the caller's segment must make the call.
 * Reading a lane outside the segment gives the caller its own value. Reading a thread that has
 * returned, or one that a block's short last warp does not have, gives an unspecified value. */
#ifndef KGEN_DEVICE_WARP_H
#define KGEN_DEVICE_WARP_H

#include <kgen/device/threads.h>

/* Calls a warp function for the caller's segment. On AMD the `_sync` functions require that every
 * lane in the mask exists, so the ones without a mask are used. */
#if defined(KGEN_ON_AMD)
#define KGEN_SEGMENT_CALL(width, function, ...) function(__VA_ARGS__)
#else
#define KGEN_SEGMENT_CALL(width, function, ...)                                                    \
    function##_sync(kgen::device::segment_lanes(width), __VA_ARGS__)
#endif

namespace kgen::device
{

/* The most that one shuffle carries. */
#if defined(KGEN_ON_HOST)
using Word = unsigned long long;
#else
using Word = unsigned;
#endif

enum class Source { lane, below, above, flipped };

template <Source From> KGEN_DEVICE_INLINE Word shuffle_word(Word word, int operand, int width)
{
    if constexpr (From == Source::lane)
        return KGEN_SEGMENT_CALL(width, __shfl, word, operand & (width - 1), width);
    else if constexpr (From == Source::below)
        return KGEN_SEGMENT_CALL(width, __shfl_up, word, unsigned(operand), width);
    else if constexpr (From == Source::above)
        return KGEN_SEGMENT_CALL(width, __shfl_down, word, unsigned(operand), width);
    else
        return KGEN_SEGMENT_CALL(width, __shfl_xor, word, operand, width);
}

template <Source From, class T> KGEN_DEVICE_INLINE T shuffle_words(T value, int operand, int width)
{
    Word words[(sizeof(T) + sizeof(Word) - 1) / sizeof(Word)] = {};
    __builtin_memcpy(words, &value, sizeof(T));
    for (Word &word : words)
        word = shuffle_word<From>(word, operand, width);
    __builtin_memcpy(static_cast<void *>(&value), words, sizeof(T));
    return value;
}

template <Source From, class T>
KGEN_DEVICE_INLINE Carried<T> shuffle(T value, int operand, int width)
{
    if (width == 1)
        return value;
    return shuffle_words<From, Carried<T>>(value, operand, width);
}

#if defined(KGEN_ON_AMD)
/* The lanes of a wave run in lockstep, so there is nothing to wait for. This only stops the
 * compiler from moving memory accesses across the call. */
KGEN_DEVICE_INLINE void order_wave()
{
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}
#endif

} // namespace kgen::device

/* The `value` of lane `lane % width` of the caller's segment. In all four shuffles, T is any
 * trivially copyable type. */
template <class T>
KGEN_DEVICE_INLINE kgen::device::Carried<T> kgen_shfl(KGEN_MAYBE_UNSET T value, int lane,
                                                      int width = KGEN_WARP_SIZE)
{
    return kgen::device::shuffle<kgen::device::Source::lane>(value, lane, width);
}

/* The `value` of the lane `delta` below the caller. */
template <class T>
KGEN_DEVICE_INLINE kgen::device::Carried<T> kgen_shfl_up(KGEN_MAYBE_UNSET T value, int delta,
                                                         int width = KGEN_WARP_SIZE)
{
    return kgen::device::shuffle<kgen::device::Source::below>(value, delta, width);
}

/* The `value` of the lane `delta` above the caller. */
template <class T>
KGEN_DEVICE_INLINE kgen::device::Carried<T> kgen_shfl_down(KGEN_MAYBE_UNSET T value, int delta,
                                                           int width = KGEN_WARP_SIZE)
{
    return kgen::device::shuffle<kgen::device::Source::above>(value, delta, width);
}

/* The `value` of the lane whose number is the caller's XOR `bits`; bits < width. */
template <class T>
KGEN_DEVICE_INLINE kgen::device::Carried<T> kgen_shfl_xor(KGEN_MAYBE_UNSET T value, int bits,
                                                          int width = KGEN_WARP_SIZE)
{
    return kgen::device::shuffle<kgen::device::Source::flipped>(value, bits, width);
}

/* Bit n is set if the predicate is true in lane n. */
KGEN_DEVICE_INLINE uint64_t kgen_ballot(bool predicate)
{
    return KGEN_SEGMENT_CALL(KGEN_WARP_SIZE, __ballot, predicate);
}

KGEN_DEVICE_INLINE bool kgen_any(bool predicate)
{
    return KGEN_SEGMENT_CALL(KGEN_WARP_SIZE, __any, predicate);
}

KGEN_DEVICE_INLINE bool kgen_all(bool predicate)
{
    return KGEN_SEGMENT_CALL(KGEN_WARP_SIZE, __all, predicate);
}

/* Waits for all threads of the warp, and orders their memory accesses. */
KGEN_DEVICE_INLINE void kgen_syncwarp()
{
#if defined(KGEN_ON_AMD)
    kgen::device::order_wave();
#else
    __syncwarp(kgen::device::all_lanes);
#endif
}

#undef KGEN_SEGMENT_CALL

#endif
