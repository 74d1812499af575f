/* What global_functions.cu finds in a header. */
#ifndef GLOBAL_FUNCTIONS_HPP
#define GLOBAL_FUNCTIONS_HPP

struct Big {
#ifdef __cplusplus
    enum { size = 256 };
#endif
    int values[256];
};

struct Small {
    int values[1];
};

#ifdef WITH_KERNELS
#define HEADERS_VALUE 31
static __global__ void __launch_bounds__(64) in_header(int *out)
{
    static int calls;
    if (threadIdx.x == 0)
        *out = HEADERS_VALUE + calls++;
}
#undef HEADERS_VALUE
#define HEADERS_VALUE 0

template <class T> __global__ void from_header(T *out)
{
    *out = 32;
}

template <> __global__ void from_header<unsigned>(unsigned *out) // NOLINT(misc-definitions-*)
{
    *out = 33;
}
#endif

#endif
