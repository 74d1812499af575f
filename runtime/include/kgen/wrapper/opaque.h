/* KGEN_OPAQUE(value) is the value. In NVIDIA's device code it first gets a zero added that is only
 * known at run time, so that ptxas cannot merge a clamp before it with a test after it. Every other
 * compiler reads the user's own text. generator/clang/narrow_clamps.h says where it is used. */
#ifndef KGEN_WRAPPER_OPAQUE_H
#define KGEN_WRAPPER_OPAQUE_H

#include <kgen/device.h>

#if defined(KGEN_ON_NVIDIA) && defined(__CUDA_ARCH__)
#include <type_traits>

namespace kgen
{

/* gridDim.z is below 2^16, so this is 0. An empty asm would not do: ptxas sees through it. */
KGEN_DEVICE_INLINE unsigned unknown_zero()
{
    unsigned depth;
    asm("mov.u32 %0, %%nctaid.z;" : "=r"(depth));
    return depth >> 16;
}

} // namespace kgen

template <class T, std::enable_if_t<std::is_scalar_v<T>, int> = 0>
KGEN_FUNCTION constexpr T kgen_opaque(T value)
{
    constexpr bool is_integer = std::is_integral_v<T> || std::is_enum_v<T>;
    if constexpr (is_integer && sizeof(T) <= sizeof(long long))
        if (!__builtin_is_constant_evaluated())
            value = static_cast<T>(static_cast<long long>(value) ^ kgen::unknown_zero());
    return value;
}

/* The text may be an object that converts to an integer, or any type in a template. */
template <class T, std::enable_if_t<!std::is_scalar_v<std::decay_t<T>>, int> = 0>
KGEN_FUNCTION constexpr T &&kgen_opaque(T &&object)
{
    return static_cast<T &&>(object);
}

namespace kgen::opaque
{

enum class Zero {};

template <class T, std::enable_if_t<std::is_scalar_v<T>, int> = 0>
KGEN_FUNCTION constexpr T operator<<(T value, Zero)
{
    return kgen_opaque(value);
}

template <class T, std::enable_if_t<!std::is_scalar_v<std::decay_t<T>>, int> = 0>
KGEN_FUNCTION constexpr T &&operator<<(T &&object, Zero)
{
    return static_cast<T &&>(object);
}

} // namespace kgen::opaque

inline constexpr kgen::opaque::Zero kgen_by_zero{};

#if defined(__clang__)
#pragma clang diagnostic ignored "-Woverloaded-shift-op-parentheses"
#endif

#define KGEN_OPAQUE(...) kgen_opaque((__VA_ARGS__))
/* Goes after a value, so the edit need not find its start. A macro that holds it still works in an
 * #if, where kgen_by_zero counts as 0. */
#define KGEN_OPAQUE_OPERAND << kgen_by_zero
/* Follows the declaration in `switch (int k = value)`, which becomes an init-statement. */
#define KGEN_OPAQUE_CONDITION(name)                                                                \
    ;                                                                                              \
    kgen_opaque(name)
#else
#define KGEN_OPAQUE(...) __VA_ARGS__
#define KGEN_OPAQUE_OPERAND
#define KGEN_OPAQUE_CONDITION(name)
#endif

#endif
