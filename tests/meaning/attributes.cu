/* Attributes that change how a __global__ function is compiled or launched. NOLINTFILE */
/* clang-format off */
#include "global_functions.hpp"

static __device__ __attribute__((noinline)) int element(const Big &big, int at) { return big.values[at]; }
#pragma kgen team block(64) min_blocks(3)
__global__ void constant(int *out, const __grid_constant__ Big big) { out[threadIdx.x] = element(big, threadIdx.x); }
#pragma kgen kernel
__global__ void constant_each(int i, int *out, const __grid_constant__ Big big) { out[i] = element(big, i); }
#pragma kgen team
__global__ void plain(int *out, Big big, int k) { const int *from = k ? big.values : big.values + 7; out[threadIdx.x] = from[threadIdx.x]; }

#if defined(KGEN_HIP)
#pragma kgen team
__global__ __attribute__((amdgpu_flat_work_group_size(64, 192))) void sized(int *out) { *out = 1; }
#else
#define PAIRS __cluster_dims__(2, 1, 1)
#pragma kgen team block(1)
static __global__ void PAIRS paired(int *out)
{
    unsigned blocks = 2;
#if defined(KGEN_ON_NVIDIA)
    asm("mov.u32 %0, %%cluster_nctarank;" : "=r"(blocks));
#endif
    out[blockIdx.x] = int(blocks);
}

#pragma kgen team instance(capped_i: int) instance(capped_f: float)
template <class T> __global__ void __maxnreg__(40) capped(T *out) { *out = 1; }

#pragma kgen team
__global__ void __launch_bounds__(128, 2, 4) third(int *out) { *out = 1; }

#if __CUDA_ARCH__ >= 900
#define RESIDENT 7
#else
#define RESIDENT 5
#endif
#pragma kgen team
__global__ void __launch_bounds__(160, RESIDENT) by_architecture(int *out) { *out = 1; }
#endif
