/* The local arrays that hold a window, and the pointers into them that a function is given. A
 * compiler keeps one in registers only if it can resolve every subscript. */
#ifndef KGEN_WRAPPER_BUFFERS_H
#define KGEN_WRAPPER_BUFFERS_H

#include <kgen/wrapper/copies.h>

namespace kgen
{

#if defined(KGEN_ON_HOST)

/* A compiler that knew this object would take `p[100]` to lie outside it, wherever `p` points. */
template <size_t Bytes, bool IsLarge = (Bytes > 512)> struct buffer {
    alignas(16) unsigned char room[Bytes];
    unsigned char *const bytes = untraceable(room);

    buffer() {} // NOLINT(modernize-use-equals-default): that would clear it
    buffer(const buffer &) = delete;
    buffer &operator=(const buffer &) = delete;
};

/* Most of a buffer may be unused, and a fiber's stack is small. */
template <size_t Bytes> struct buffer<Bytes, true> {
    unsigned char *const bytes = untraceable(new unsigned char[Bytes]);

    buffer() = default;
    buffer(const buffer &) = delete;
    buffer &operator=(const buffer &) = delete;
    ~buffer() { delete[] bytes; }
};

template <class T> KGEN_DEVICE_INLINE T *window_origin(T *element, int64_t subscript)
{
    return origin_of(element, subscript);
}

#else

template <size_t Bytes> struct buffer {
    static constexpr size_t least = KGEN_LEAST_WINDOW_BYTES;
    alignas(16) unsigned char bytes[Bytes > least ? Bytes : least];

    __device__ __forceinline__ buffer() {} /* it stays uninitialised */
};

/* A pointer that became an integer would keep the window in memory. The function's own subscript
 * cancels this one; where the compiler does not see that, no launch takes the wrapper. */
template <class T> KGEN_DEVICE_INLINE T *window_origin(T *element, int64_t subscript)
{
    return element - subscript;
}

#endif

/* A pointer that may be null or the window would keep that in memory, so each case gets a call. */
template <class Call> KGEN_DEVICE_INLINE void in_both_cases(bool is_present, Call call)
{
    if (is_present)
        call(true);
    else
        call(false);
}

} // namespace kgen

#endif
