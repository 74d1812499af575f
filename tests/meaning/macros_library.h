/* NOLINTFILE: a header library that asks which compiler reads it, as most do. */
// clang-format off
#ifndef LIB_SETUP

#if defined(__CUDACC__)
#define LIB_COMPILER 1
#elif defined(__clang__)
#define LIB_COMPILER 2
#else
#define LIB_COMPILER 4
#endif

#if LIB_COMPILER == 2
#define LIB_HAS_ASSERT __has_feature(cxx_static_assert)
#define LIB_INLINE inline __attribute__((always_inline))
#define LIB_CONSTEXPR constexpr
#else
#define LIB_HAS_ASSERT 1
#define LIB_INLINE inline
#define LIB_CONSTEXPR
#endif
#define LIB_FUNCTION KGEN_FUNCTION LIB_INLINE LIB_CONSTEXPR

#if LIB_HAS_ASSERT
#define LIB_ASSERT(holds) static_assert(holds, "")
#else
#define LIB_ASSERT(holds)
#endif

namespace lib
{
#if LIB_COMPILER & 8
typedef double real;
#else
typedef float real;
#endif

/* The same in both branches, which only a compiler can tell. */
#if __GNUC__ >= 5
typedef __INT32_TYPE__ word;
constexpr int width = 2 * 32;
#else
typedef int word;
constexpr int width = 64;
#endif

template <class T> LIB_FUNCTION T twice(T x)
{
    LIB_ASSERT(sizeof(T) == 4);
    return x + x;
}

#if LIB_COMPILER != 1 && !defined(__HIPCC__)
inline long double half_of(long double x) { return x / 2; }
#endif
KGEN_FUNCTION inline int half_of(int x) { return x / 2; }

#if __GNUC__ >= 5
constexpr int size() { return 1; }
#else
constexpr int size() { return 2; }
#endif

/* A name that many classes share leads nowhere, though one of them waits. */
struct Parallel {
    static void run()
    {
#ifdef LIB_HAS_OPENMP
#pragma omp barrier
#endif
    }
};
template <int> struct Step;
#define LIB_RUNS(n) template <> struct Step<n> { static KGEN_FUNCTION int run() { return n; } };
#define LIB_RUNS_4(n) LIB_RUNS(n) LIB_RUNS(n + 1) LIB_RUNS(n + 2) LIB_RUNS(n + 3)
LIB_RUNS_4(0) LIB_RUNS_4(4) LIB_RUNS_4(8) LIB_RUNS_4(12) LIB_RUNS_4(16)

struct Queue {
    int sync;
};
KGEN_FUNCTION inline int waiting(Queue queue)
{
#if __GNUC__ >= 5
    return queue.sync * Step<1>::run();
#else
    return +queue.sync;
#endif
}
} // namespace lib

#define LIB_SETUP 1
#elif LIB_SETUP != 1
#error "two versions"
#endif
