// NOLINTFILE: barriers that libclang's tree does not show as a call from the kernel.
// clang-format off
#include <kgen/device.h>

__device__ int wait() { __syncthreads(); return 0; }

#pragma kgen kernel // error: block barrier
__device__ void in_switch(int i) { switch (wait(); i) {} }
#pragma kgen kernel // error: block barrier
__device__ void in_if(int i) { if (__syncthreads(); i) {} }
#pragma kgen kernel // error: block barrier
__device__ void built_in(int i) { __nvvm_bar_sync(0); }

template <class T> struct Base { __device__ Base(int = 0) {} };
template <> struct Base<float> { __device__ Base() { wait(); } __device__ ~Base() {} };
struct Both : Base<int>, Base<float> { __device__ Both() : Base<int>(1) {} };
#pragma kgen kernel // error: block barrier
__device__ void two_bases(int i) { Both both; }

template <int N> struct Part { __device__ Part() { if (N) wait(); } __device__ Part(int) {} };
template <int N> struct Parts : Part<N>, Part<N + 1> { __device__ Parts() : Part<N>(1) {} };
#pragma kgen kernel // error: block barrier
__device__ void two_dependent_bases(int i) { Parts<0> parts; }
template <int N> struct Chain : Chain<N - 1> {};
template <> struct Chain<0> { __device__ ~Chain() { wait(); } };
#pragma kgen kernel // error: block barrier
__device__ void own_template_as_base(int i) { Chain<1> chain; }
struct Named : Part<0>, Part<1> { __device__ Named() : Part<1>(1) {} };
#pragma kgen kernel // quiet
__device__ void base_without_barrier(int i) { Named named; }

struct Shape { __device__ virtual void draw() {} __device__ virtual void hide() {} };
struct Square : Shape {};
struct Tile : Square { __device__ void draw() override { wait(); } };
#pragma kgen kernel // error: block barrier
__device__ void overridden(int i, Shape *shape) { shape->draw(); }
#pragma kgen kernel // warning: an override of hide
__device__ void not_overridden(int i, Shape *shape) { shape->hide(); }

__device__ void step(float *) { wait(); }
__device__ void only_called(double *) { wait(); }
__device__ void (*steps[])(float *) = {step};
#pragma kgen kernel // error: block barrier
__device__ void from_table(int i, float *y) { steps[0](y); }
#pragma kgen kernel // warning: through a pointer
__device__ void other_pointer(int i, void (*f)(double *), double *y) { f(y); }

__device__ void cleans(int *) { wait(); }
#pragma kgen kernel // error: block barrier
__device__ void cleanup(int i) { int n __attribute__((cleanup(cleans))) = 0; }
