/* C's implicit conversions that C++ lacks, for a .c input whose device code is compiled as C++. For
 * example, C allows `colour += 1` for an enum, which becomes `colour += kgen_c_enum(1)`. The
 * generator writes these calls into its copy of the input; programs do not use this header. */
#ifndef KGEN_C_CONVERSIONS_H
#define KGEN_C_CONVERSIONS_H

#include <kgen.h>

/* An enum that is cast to unsigned draws warnings that its own text does not. */
#pragma GCC diagnostic ignored "-Wsign-compare"
#pragma GCC diagnostic ignored "-Wtype-limits"
#if defined(__NVCC__)
#pragma nv_diag_suppress 68, 186, 514
#endif

/* The result of arithmetic on an unsigned bit-field that is wider than int. */
template <int Width> KGEN_FUNCTION constexpr unsigned long kgen_c_bits(unsigned long value)
{
    return value & ((1UL << Width) - 1);
}

template <class T, bool IsEnum = __is_enum(T)> struct kgen_c_if_enum {
};

template <class T> struct kgen_c_if_enum<T, true> {
    using Integer = __underlying_type(T);
};

/* A number that becomes whichever enum is asked for. */
template <class Number> struct kgen_c_number {
    Number value;

    template <class Enum, class Integer = typename kgen_c_if_enum<Enum>::Integer>
    KGEN_FUNCTION constexpr operator Enum() const
    {
        return static_cast<Enum>(static_cast<Integer>(value));
    }
};

template <class Number> KGEN_FUNCTION constexpr kgen_c_number<Number> kgen_c_enum(Number value)
{
    return {value};
}

#define KGEN_C_UPDATE(update, operation)                                                           \
    template <class Enum, class Number, class Integer = typename kgen_c_if_enum<Enum>::Integer>    \
    KGEN_FUNCTION inline Enum operator update(Enum &old, kgen_c_number<Number> by)                 \
    {                                                                                              \
        const auto value = static_cast<Integer>(old) operation by.value;                           \
        old = static_cast<Enum>(static_cast<Integer>(value));                                      \
        return old;                                                                                \
    }
KGEN_C_UPDATE(+=, +)
KGEN_C_UPDATE(-=, -)
KGEN_C_UPDATE(*=, *)
KGEN_C_UPDATE(/=, /)
KGEN_C_UPDATE(%=, %)
KGEN_C_UPDATE(&=, &)
KGEN_C_UPDATE(|=, |)
KGEN_C_UPDATE(^=, ^)
KGEN_C_UPDATE(<<=, <<)
KGEN_C_UPDATE(>>=, >>)
#undef KGEN_C_UPDATE

#define KGEN_C_STEP(step, update)                                                                  \
    template <class Enum, class = typename kgen_c_if_enum<Enum>::Integer>                          \
    KGEN_FUNCTION inline Enum operator step(Enum &old)                                             \
    {                                                                                              \
        return old update kgen_c_enum(1);                                                          \
    }                                                                                              \
    template <class Enum, class = typename kgen_c_if_enum<Enum>::Integer>                          \
    KGEN_FUNCTION inline Enum operator step(Enum &old, int)                                        \
    {                                                                                              \
        const Enum value = old;                                                                    \
        old update kgen_c_enum(1);                                                                 \
        return value;                                                                              \
    }
KGEN_C_STEP(++, +=)
KGEN_C_STEP(--, -=)
#undef KGEN_C_STEP

#endif
