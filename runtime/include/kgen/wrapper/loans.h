/* How the function reaches its accumulator in `reduce(op: p[subscript])`. It gets a pointer that
 * lies `subscript` elements before the accumulator, so that its own p[subscript] leads there.
 *
 * gcc and LLVM assume that `p[3]` is never among the first three elements of an object that they
 * know. So either the two offsets must cancel at compile time, or every access to the accumulator
 * must go through a pointer that the compiler cannot trace. A loan is a temporary copy of the
 * accumulator that works in one of these two ways. It copies the value back when the call has
 * ended. */
#ifndef KGEN_WRAPPER_LOANS_H
#define KGEN_WRAPPER_LOANS_H

#include <kgen/wrapper/copies.h>

namespace kgen
{

template <class T, bool IsInMemory> struct loan {
    T *const accumulator;
    union {
        T value;
        unsigned char room[IsInMemory ? 1 : KGEN_LEAST_WINDOW_BYTES];
    };

    __device__ __forceinline__ T *lent() { return IsInMemory ? untraceable(&value) : &value; }

    __device__ __forceinline__ explicit loan(T *from) : accumulator(from)
    {
        __builtin_memcpy(static_cast<void *>(lent()), accumulator, sizeof(T));
    }
    loan(const loan &) = delete;
    loan &operator=(const loan &) = delete;
    __device__ __forceinline__ ~loan()
    {
        __builtin_memcpy(static_cast<void *>(accumulator), lent(), sizeof(T));
    }
};

/* Always right, at the price of a load and a store for each use. */
template <class T> KGEN_DEVICE_INLINE loan<T, true> in_memory(T *accumulator)
{
    return loan<T, true>(accumulator);
}

/* Free, if the compiler cancels the subscript. If it does not, the loan shows in the stack frame as
 * a window would, and no launch takes the wrapper. The emulator cannot tell that. */
#if defined(KGEN_ON_HOST)
template <class T> using register_loan = loan<T, true>;
#else
template <class T> using register_loan = loan<T, false>;
#endif

template <class T> KGEN_DEVICE_INLINE register_loan<T> in_registers(T *accumulator)
{
    return register_loan<T>(accumulator);
}

} // namespace kgen

#endif
