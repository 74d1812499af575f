// NOLINTFILE: atomics that only OpenMP gets. A kernel's calls run in parallel without it too.
#ifdef _OPENMP
#define ATOMIC _Pragma("omp atomic") // quiet
#define OMP(words) _Pragma(#words)   // quiet
#define THREADS 2
static void add(int *to)
{
#pragma omp critical // error: calls of 'by_helper' would race
    *to += 1;
}
#else
#define ATOMIC
#define OMP(words)
#define THREADS 1
static void add(int *to)
{
    *to += 1;
}
#endif

#pragma kgen kernel
void by_macro(int i, const int *bin, int *count)
{
    ATOMIC
    count[bin[i]] += 1;
}

#pragma kgen kernel
void by_words(int i, const int *bin, int *count)
{
    OMP(omp atomic)
    count[bin[i]] += 1;
}

#pragma kgen kernel
void by_helper(int i, const int *bin, int *count)
{
    add(count + bin[i]);
}

#pragma kgen kernel
void by_branch(int i, const int *bin, int *count)
{
#ifdef _OPENMP
#pragma omp atomic // error: calls of 'by_branch' would race
    count[bin[i]] += 1;
#else
    count[bin[i]] += 1;
#endif
}

#pragma kgen kernel
void with_its_own(int i, const int *bin, int *count)
{
#if defined(_OPENMP) && !defined(__CUDA_ARCH__)
#pragma omp atomic // quiet
    count[bin[i]] += 1;
#else
    kgen_atomic_add(count + bin[i], 1);
#endif
}

#pragma kgen kernel
void with_none(int i, int *y)
{
    y[i] = THREADS;
}
