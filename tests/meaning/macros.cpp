// NOLINTFILE: kgen reads this without OTHER, and the compiler with or without it. With OTHER, each
// kernel down to `same` adds x to y; without, it assigns. A wrapper that is made for the assignment
// would not load y for the sum.
// clang-format off
#include "macros.h"

#ifdef OTHER
#include "macros_other.h"
#endif

#ifdef OTHER
#pragma kgen kernel
KGEN_FUNCTION void chosen_kernel(int i, const int *x, int *y) { y[i] += x[i]; }
#else
#pragma kgen kernel
KGEN_FUNCTION void chosen_kernel(int i, const int *x, int *y) { y[i] = x[i]; }
#endif

#if defined(OTHER) && OTHER > 0
static KGEN_FUNCTION int combine(const int *y, int x) { return *y + x; }
#else
static KGEN_FUNCTION int combine(const int *, int x) { return x; }
#endif
#pragma kgen kernel
void chosen_helper(int i, const int *x, int *y) { y[i] = combine(y + i, x[i]); }

#ifdef OTHER
#define ASSIGN(to, from) ((to) += (from))
#else
#define ASSIGN(to, from) ((to) = (from))
#endif
#pragma kgen kernel
void chosen_macro(int i, const int *x, int *y) { ASSIGN(y[i], x[i]); }

#ifdef OTHER
#define ADDS
#endif
#pragma kgen kernel
void indirect(int i, const int *x, int *y)
{
#ifdef ADDS
    y[i] += x[i];
#else
    y[i] = x[i];
#endif
}
#undef ADDS

template <bool Adds> struct Policy {
    static constexpr bool adds = Adds;
};
#ifdef OTHER
typedef Policy<true> Chosen;
#else
typedef Policy<false> Chosen;
#endif
#pragma kgen kernel
void chosen_type(int i, const int *x, int *y) { y[i] = Chosen::adds ? y[i] + x[i] : x[i]; }

#ifndef OTHER_DEFAULT
#define OTHER_DEFAULT 0
#endif
#pragma kgen kernel
void default_value(int i, const int *x, int *y) { y[i] = OTHER_DEFAULT ? y[i] + x[i] : x[i]; }

#pragma kgen kernel
void flag_value(int i, const int *x, int *y) { y[i] = LEVEL > 1 ? y[i] + x[i] : x[i]; }

#pragma kgen kernel
void from_header(int i, const int *x, int *y) { y[i] = HEADER_STEP ? y[i] + x[i] : x[i]; }

#define JOIN(a, b) a##b
#pragma kgen kernel
void pasted(int i, const int *x, int *y) { y[i] = JOIN(HEADER_, STEP) ? y[i] + x[i] : x[i]; }

template <class T> KGEN_FUNCTION void put(T *y, T x) { *y = x; }
#pragma kgen kernel
void skipped_overload(int i, const int *x, int *y) { put(y + i, x[i]); }

// Without OTHER every call stores to one element, and with it each to its own.
#pragma kgen kernel
void no_race(int i, const int *x, int *y)
{
#ifdef OTHER
    y[i] += x[i];
#else
    y[0] += x[i];
#endif
}

// libclang says that it is gcc 4.
#pragma kgen kernel
void version(int i, const int *x, int *y)
{
    if (__GNUC__ < 5)
        y[i] = x[i];
    else
        y[i] += x[i];
}
extern "C" const int is_old_compiler = __GNUC__ < 5;

// No compiler disagrees with kgen on what this reaches.
#ifdef _OPENMP
int host_threads() { return 2; }
#endif
#if defined(__CUDACC__) || defined(__HIPCC__)
#define BOTH __host__ __device__
#else
#define BOTH
#endif
#ifndef FACTOR
#define FACTOR 1
#endif
#ifdef __cplusplus
static ALWAYS_INLINE BOTH int scaled(int x) { return LIKELY(x) ? FACTOR * x : 0; }
#endif
#ifdef __clang__
#define RESTRICT __restrict
#else
#define RESTRICT __restrict__
#endif
#pragma kgen kernel
void same(int i, const int *RESTRICT x, int *y)
{
    int sum = 0;
#ifdef __clang__
#pragma unroll
#endif
    for (int n = 0; n < 2; n++)
        sum += scaled(x[i]);
    y[i] += sum / 2;
}
