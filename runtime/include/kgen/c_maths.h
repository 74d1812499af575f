/* C's maths functions without the overloads of C++: KGEN_C_MATHS(cos) defines kgen_c_cos, which
 * computes in double whatever it is given. The generator writes those names into its copy of a .c
 * file; programs do not use this header. */
#ifndef KGEN_C_MATHS_H
#define KGEN_C_MATHS_H

#include <kgen.h>
#include <math.h>
#include <stdlib.h>

KGEN_FUNCTION constexpr double kgen_c_argument(double number)
{
    return number;
}

template <class T> KGEN_FUNCTION constexpr T *kgen_c_argument(T *pointer)
{
    return pointer;
}

#define KGEN_C_MATHS(name)                                                                         \
    template <class... T> KGEN_FUNCTION inline auto kgen_c_##name(T... arguments)                  \
    {                                                                                              \
        return name(kgen_c_argument(arguments)...);                                                \
    }

#define KGEN_C_MATHS_OF(name, First, Second)                                                       \
    KGEN_FUNCTION inline double kgen_c_##name(First first, Second second)                          \
    {                                                                                              \
        return name(first, second);                                                                \
    }
KGEN_C_MATHS_OF(ldexp, double, int)
KGEN_C_MATHS_OF(scalbn, double, int)
KGEN_C_MATHS_OF(scalbln, double, long)
KGEN_C_MATHS_OF(jn, int, double)
KGEN_C_MATHS_OF(yn, int, double)
#undef KGEN_C_MATHS_OF

template <class T> KGEN_FUNCTION constexpr int kgen_c_abs(T number)
{
    const int whole = static_cast<int>(number);
    return whole < 0 ? -whole : whole;
}

KGEN_FUNCTION constexpr div_t kgen_c_div(int dividend, int divisor)
{
    return {dividend / divisor, dividend % divisor};
}

template <class T> KGEN_FUNCTION inline int kgen_c_isinf(T number)
{
    return isinf(number) ? number < 0 ? -1 : 1 : 0;
}

#endif
