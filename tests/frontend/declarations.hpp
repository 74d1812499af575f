// What declarations.cu finds in a header. NOLINTFILE
// clang-format off
#pragma once

namespace lib
{
inline namespace v1
{
struct Point { float x; };
enum Kind { first, second };
template <class T, int N = 2> struct Row { T items[N]; struct Place { int at; }; };
} // namespace v1

float declared_unmarked(float = 1);
void host_only(const char *text);
} // namespace lib

template <class T> __device__ void defined_here(int i, T *x) { x[i] = 1; }
template <class T> __global__ void entry_defined_here(T *x) { x[threadIdx.x] = 1; }
__global__ void entry_declared_here(float *x);

#define FILL_KERNEL(name, value) _Pragma("kgen kernel") void name(int i, float *y) { y[i] = value; }
