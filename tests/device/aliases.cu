/* `extern __shared__` arrays in each place that they can be declared: all are the same memory. The
 * test builds this twice into one program, with NAME telling the kernels apart. */
#include "verdict.h"

__shared__ extern float at_file_scope[];

/* CUDA allows a shared variable an empty constructor. */
struct Cell {
    __device__ Cell() {} // NOLINT(modernize-use-equals-default)
    int value;
};

namespace outer
{

template <class T> __device__ T *typed_memory()
{
    extern __shared__ __align__(16) unsigned char raw[];
    return reinterpret_cast<T *>(raw);
}

} // namespace outer

#pragma kgen team name(NAME) block(64) shared(64 * sizeof(int))
static __device__ void aliases(Verdict *verdict, int seed)
{
    /* The host file has an ordinary variable of this name. */
    extern __shared__ int tile[];
    __shared__ Cell cells[64];
    cells[threadIdx.x].value = -seed;
    tile[threadIdx.x] = seed + int(blockIdx.x + threadIdx.x);
    __syncthreads();
    EXPECT(outer::typed_memory<int>()[63 - threadIdx.x] ==
           seed + int(blockIdx.x + 63 - threadIdx.x));
    EXPECT(cells[63 - threadIdx.x].value == -seed);
    EXPECT(uintptr_t(outer::typed_memory<double>()) == uintptr_t(at_file_scope));
    EXPECT(uintptr_t(outer::typed_memory<char>()) % 16 == 0);
    REACHED();
}
