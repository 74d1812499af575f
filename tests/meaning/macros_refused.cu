// NOLINTFILE: no wrapper is sure to be right if the compiler alone gets one of these macros.
// clang-format off
#pragma kgen kernel
__device__ void barrier(int i, float *y)
{
#ifdef IN_BODY
    __syncthreads();
#endif
    y[i] = 1;
}

__device__ void wait_for_all() { __syncthreads(); }
#ifdef IN_MACRO
#define WAITS 1
#else
#define WAITS 0
#endif
#pragma kgen kernel
__device__ void dead_barrier(int i, float *y)
{
    if (WAITS)
        wait_for_all();
    y[i] = 1;
}

#ifndef STATEMENT
#define STATEMENT() ((void)0)
#endif
#pragma kgen kernel
__device__ void hook(int i, float *y) { STATEMENT(); y[i] = 1; }

#pragma kgen kernel
__device__ void directive(int i, const int *cell, float *y)
{
#ifdef DIRECTIVE
#pragma omp atomic
#endif
    y[cell[i]] += 1;
}

#ifdef TYPE
typedef double real;
#else
typedef float real;
#endif
#pragma kgen kernel
__device__ void parameter(int i, real a, float *y) { y[i] = float(a); }

#ifndef THREADS
#define THREADS 64
#endif
struct Shape {
    static constexpr int threads = THREADS;
};
#pragma kgen team block(Shape::threads)
__device__ void clause(float *y) { y[threadIdx.x] = 1; }

#ifdef PRAGMA
#pragma kgen kernel reduce(max: most)
#else
#pragma kgen kernel reduce(+: most)
#endif
__device__ void pragma(int i, int *most) { *most += i; }

#pragma kgen kernel
__device__ void text(int i, float *y) { y[i] = SCALE(y[i]); }

// A team may wait, and host code is no kernel's.
#pragma kgen team
__device__ void team(float *y)
{
#ifdef HARMLESS
    __syncthreads();
#endif
    y[threadIdx.x] = 1;
}
void host(int *count)
{
#ifdef HARMLESS
#pragma omp atomic
#endif
    ++*count;
}

// Only clang has __has_feature.
#pragma kgen kernel
__device__ void feature(int i, float *y)
{
#ifdef __clang__
#if __has_feature(cxx_constexpr)
    y[i] = 1;
#endif
#else
    y[i] = 1;
#endif
}

#ifdef SPECIAL
constexpr bool special = true;
#else
constexpr bool special = false;
#endif
template <bool> __device__ void step() {}
template <> __device__ void step<true>() { wait_for_all(); }
#pragma kgen kernel
__device__ void specialised(int i, float *y) { step<special>(); y[i] = 1; }

#ifndef WIDTH
#define WIDTH 64
#endif
#pragma kgen team block(WIDTH)
__device__ void redefined(float *y) { y[threadIdx.x] = WIDTH; }
#undef WIDTH
#define WIDTH 64

#ifndef FILL
#define FILL float
#endif
#pragma kgen kernel block(threads)
struct Fill {
    static constexpr int threads = 128;
    __device__ void operator()(int i, FILL value, float *y) const { y[i] = float(value); }
};

#ifndef TOGETHER
#define TOGETHER 0
#endif
#pragma kgen team cooperative(TOGETHER)
__device__ void together(float *y) { y[threadIdx.x] = 1; }
#undef TOGETHER
#define TOGETHER 0
