/* The intrinsics for which HIP's result is not CUDA's. Part of <kgen/amd/cuda_meaning.h>.
 *
 * HIP's conversions are undefined out of range, its `_rn` functions are approximate or can be
 * fused, and its __saturatef keeps a NaN. */
#ifndef KGEN_AMD_MATHS_H
#define KGEN_AMD_MATHS_H

#include <kgen/amd/runtime.h>
#include <kgen/device/conversions.h>

/* clang-format off */
#define KGEN_INTRINSIC(Result, name, parameters, ...)                                              \
    __device__ __forceinline__ Result (name) parameters KGEN_PREFERRED                             \
    {                                                                                              \
        _Pragma("clang fp contract(off)")                                                          \
        return __VA_ARGS__;                                                                        \
    }

#define KGEN_CONVERSIONS(T, f, name, I)                                                            \
    KGEN_INTRINSIC(I, __##T##2##name##_rn, (T x), kgen::device::saturate<I>(__builtin_rint##f(x))) \
    KGEN_INTRINSIC(I, __##T##2##name##_rz, (T x), kgen::device::saturate<I>(x))                    \
    KGEN_INTRINSIC(I, __##T##2##name##_ru, (T x), kgen::device::saturate<I>(__builtin_ceil##f(x))) \
    KGEN_INTRINSIC(I, __##T##2##name##_rd, (T x), kgen::device::saturate<I>(__builtin_floor##f(x)))
#define KGEN_FOR_REAL(T, f, letter)                                                                \
    KGEN_CONVERSIONS(T, f, int, int)                                                               \
    KGEN_CONVERSIONS(T, f, uint, unsigned)                                                         \
    KGEN_CONVERSIONS(T, f, ll, long long)                                                          \
    KGEN_CONVERSIONS(T, f, ull, unsigned long long)                                                \
    KGEN_INTRINSIC(T, __##letter##add_rn, (T x, T y), x + y)                                       \
    KGEN_INTRINSIC(T, __##letter##sub_rn, (T x, T y), x - y)                                       \
    KGEN_INTRINSIC(T, __##letter##mul_rn, (T x, T y), x * y)
KGEN_FOR_REAL(float, f, f)
KGEN_FOR_REAL(double, , d)
#undef KGEN_FOR_REAL
#undef KGEN_CONVERSIONS

KGEN_INTRINSIC(float, __fsqrt_rn, (float x), sqrtf(x))
KGEN_INTRINSIC(float, __frsqrt_rn, (float x), float(1 / sqrt(double(x))))
KGEN_INTRINSIC(float, __saturatef, (float x), x > 1 ? 1 : x > 0 ? x : 0)
#undef KGEN_INTRINSIC
/* clang-format on */

#endif
