/* The local arrays that hold a window, and the pointers into them that a function is given. A
 * compiler keeps one in registers only if it can resolve every subscript. */
#ifndef KGEN_WRAPPER_BUFFERS_H
#define KGEN_WRAPPER_BUFFERS_H

#include <kgen/wrapper/copies.h>

namespace kgen
{

#if defined(KGEN_ON_HOST)

/* The function's pointer may lie outside the buffer, with a subscript that leads back in. A
 * compiler that knew the buffer's bounds could drop such an access, so they are hidden. */
template <size_t Bytes, bool IsLarge = (Bytes > 512)> struct buffer {
    alignas(16) unsigned char room[Bytes];
    unsigned char *const bytes = untraceable(room);

    buffer() {} // NOLINT(modernize-use-equals-default): that would clear it
    buffer(const buffer &) = delete;
    buffer &operator=(const buffer &) = delete;
};

/* A large buffer goes on the heap, because a fiber's stack is small. */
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

/* Like origin_of(), but with no cast to an integer, which would force the window into memory. The
 * function's own subscript cancels this one. If the compiler does not see that, the wrapper has a
 * large stack frame, and no launch takes it. */
template <class T> KGEN_DEVICE_INLINE T *window_origin(T *element, int64_t subscript)
{
    return element - subscript;
}

#endif

/* Calls call(is_present) with a constant. A pointer that could be either null or a buffer would
 * force the buffer into memory, so each case gets its own call. */
template <class Call> KGEN_DEVICE_INLINE void branch_on_flag(bool is_present, Call call)
{
    if (is_present)
        call(true);
    else
        call(false);
}

} // namespace kgen

#endif
