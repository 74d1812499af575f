/* A kernel with CUDA's headers, for hip_builds.test. */
#include <cuda_bf16.h>
#include <cuda_runtime.h>

#pragma kgen team
void scale(__nv_bfloat16 factor, __nv_bfloat16 *x)
{
    x[threadIdx.x] = __ldcs(&x[threadIdx.x]) * factor;
}
