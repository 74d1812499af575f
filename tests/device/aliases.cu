/* `extern __shared__` arrays in each place that they can be declared: all are the same memory. The
 * test builds this twice into one program, with NAME telling the kernels apart. */
#include "verdict.h"

extern __shared__ float at_file_scope[];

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
    tile[threadIdx.x] = seed + int(blockIdx.x + threadIdx.x);
    __syncthreads();
    EXPECT(outer::typed_memory<int>()[63 - threadIdx.x] ==
           seed + int(blockIdx.x + 63 - threadIdx.x));
    EXPECT(uintptr_t(outer::typed_memory<double>()) == uintptr_t(at_file_scope));
    EXPECT(uintptr_t(outer::typed_memory<char>()) % 16 == 0);
    REACHED();
}
