// NOLINTFILE: what a kernel may not do with OpenMP's and OpenACC's directives.
// clang-format off
#include "directives.h"

#define CRITICAL _Pragma("omp critical")
#define PRAGMA(words) _Pragma(#words)
#define ADD(x, v) _Pragma("omp atomic") x += v
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#ifdef _OPENMP
#define MAYBE(words) PRAGMA(omp words)
#else
#define MAYBE(words)
#endif
struct Flags { int low : 3; };

static void helper(float *y)
{
#pragma omp parallel for // error: reaches '#pragma omp parallel for'.*already run in parallel
    for (int k = 0; k < 4; k++) y[k] = 0;
}

static void host_only(float *y)
{
#pragma omp critical // quiet
    y[0]++;
}

template <bool OnHost> void either(float *y)
{
    if constexpr (OnHost) {
#pragma omp parallel for // quiet
        for (int k = 0; k < 4; k++) y[k] = 0;
    }
    y[0] = 1;
}

int draw(int *state);

#pragma kgen team
void directives(float *y, Flags *flags, int *n, __int128 *wide)
{
    helper(y);
    either<false>(y);
#pragma omp critical(name) // error: '#pragma omp critical'.*omp atomic
    y[0]++;
    CRITICAL // error: '#pragma omp critical'
    y[1]++;
    PRAGMA(omp ordered) // error: '#pragma omp ordered'
    y[2]++;
#pragma acc atomic update // error: '#pragma acc atomic'.*omp atomic
    y[3]++;
    _Pragma("acc loop seq") // error: '#pragma acc loop'
    for (int k = 0; k < 4; k++) y[k] = 0;
#ifdef _OPENMP
#pragma omp parallel for // quiet
#endif
    for (int k = 0; k < 4; k++) y[k] = 0;
#ifdef _OPENMP
#pragma omp critical // error: '#pragma omp critical'
#endif
    y[0]++;
    MAYBE(critical) // error: '#pragma omp critical'
    y[0]++;
    MAYBE(parallel for) // quiet
    for (int k = 0; k < 4; k++) y[k] = 0;
#if 0
#pragma omp single // quiet
#endif
    float acc = 0;
    PRAGMA(unroll) // quiet
    for (int k = 0; k < 4; k++) acc += y[k];
    ADD(y[4], acc); // error: it is in a macro.*kgen_atomic_add
#pragma omp atomic // error: no atomic operation for a bit-field
    flags->low++;
#pragma omp atomic // error: no atomic operation for '__int128'
    *wide += 1;
#pragma omp atomic compare // error: cannot make this statement atomic.*kgen_atomic_max
    y[5] = MAX(y[5], acc);
#pragma omp atomic // error: cannot make this statement atomic
    y[6] = y[3 + 3] + 1;
#pragma omp atomic // error: cannot make this statement atomic
    n[0] = n[0] * 2 + draw(n + 1);
#pragma omp atomic compare // error: cannot make this statement atomic
    if (y[7] < acc) { y[7] = acc; n[2] = 1; }
#pragma omp atomic read // error: cannot make this statement atomic
    acc = y[8] + 1;
    static double w[16];
#pragma omp threadprivate(w) // error: omp threadprivate'.*local
    w[0] = 1;
#pragma omp barrier // error: '#pragma omp barrier'.*split the kernel
}
