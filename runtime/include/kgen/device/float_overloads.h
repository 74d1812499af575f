/* The float overloads that CUDA has and that the C library and HIP lack: rsqrt(x) calls rsqrtf(x)
 * if x is a float. They are templates with an empty parameter pack, so a program's own overload
 * takes priority. The includer must have declared rsqrtf and the others. */
#ifndef KGEN_DEVICE_FLOAT_OVERLOADS_H
#define KGEN_DEVICE_FLOAT_OVERLOADS_H

/* clang-format off */
/* T is deduced and must be float, so an argument of another type is never converted to it. */
#define KGEN_FOR_FLOAT(Result, name, parameters, ...)                                              \
    template <class T, class = decltype(static_cast<float *>(static_cast<T *>(nullptr))),          \
              class... None>                                                                       \
    __device__ inline Result (name) parameters                                                     \
    {                                                                                              \
        return name##f(__VA_ARGS__);                                                               \
    }
KGEN_FOR_FLOAT(T, exp10, (T x, None...), x)
KGEN_FOR_FLOAT(T, rsqrt, (T x, None...), x)
KGEN_FOR_FLOAT(T, rcbrt, (T x, None...), x)
KGEN_FOR_FLOAT(T, sinpi, (T x, None...), x)
KGEN_FOR_FLOAT(T, cospi, (T x, None...), x)
KGEN_FOR_FLOAT(T, j0, (T x, None...), x)
KGEN_FOR_FLOAT(T, j1, (T x, None...), x)
KGEN_FOR_FLOAT(T, y0, (T x, None...), x)
KGEN_FOR_FLOAT(T, y1, (T x, None...), x)
KGEN_FOR_FLOAT(T, erfinv, (T x, None...), x)
KGEN_FOR_FLOAT(T, erfcinv, (T x, None...), x)
KGEN_FOR_FLOAT(T, erfcx, (T x, None...), x)
KGEN_FOR_FLOAT(T, normcdf, (T x, None...), x)
KGEN_FOR_FLOAT(T, normcdfinv, (T x, None...), x)
KGEN_FOR_FLOAT(T, cyl_bessel_i0, (T x, None...), x)
KGEN_FOR_FLOAT(T, cyl_bessel_i1, (T x, None...), x)
KGEN_FOR_FLOAT(T, jn, (int n, T x, None...), n, x)
KGEN_FOR_FLOAT(T, yn, (int n, T x, None...), n, x)
#undef KGEN_FOR_FLOAT

template <int = 0> __device__ inline void (sincos)(float x, float *sine, float *cosine)
{
    sincosf(x, sine, cosine);
}

template <int = 0> __device__ inline void (sincospi)(float x, float *sine, float *cosine)
{
    sincospif(x, sine, cosine);
}
/* clang-format on */

#endif
