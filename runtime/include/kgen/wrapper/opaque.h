/* kgen_opaque(value) returns the value. On NVIDIA it first adds a zero that is only known at run
 * time, so that ptxas cannot merge a clamp before it with a test after it. The generator puts it
 * into its copy of the input; generator/rewrite/narrow_clamps.h says where. */
#ifndef KGEN_WRAPPER_OPAQUE_H
#define KGEN_WRAPPER_OPAQUE_H

#include <kgen/device.h>

#include <type_traits>

namespace kgen
{

#if defined(KGEN_ON_NVIDIA) && defined(__CUDA_ARCH__)
/* A grid is less than 2^16 deep. ptxas would see through an empty asm. */
KGEN_DEVICE_INLINE unsigned unknown_zero()
{
    unsigned depth;
    asm("mov.u32 %0, %%nctaid.z;" : "=r"(depth));
    return depth >> 16;
}
#endif

} // namespace kgen

template <class T, std::enable_if_t<std::is_scalar_v<T>, int> = 0>
KGEN_FUNCTION constexpr T kgen_opaque(T value)
{
#if defined(KGEN_ON_NVIDIA) && defined(__CUDA_ARCH__)
    if constexpr ((std::is_integral_v<T> || std::is_enum_v<T>)&&sizeof(T) <= sizeof(long long))
        if (!__builtin_is_constant_evaluated())
            return static_cast<T>(static_cast<long long>(value) ^ kgen::unknown_zero());
#endif
    return value;
}

/* The same text may be an object in another instance of a template. */
template <class T, std::enable_if_t<!std::is_scalar_v<std::decay_t<T>>, int> = 0>
KGEN_FUNCTION constexpr T kgen_opaque(T &&value)
{
    return static_cast<T &&>(value);
}

#endif
