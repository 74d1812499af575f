// A HIP program as it stood before kgen, with pragmas added. NOLINTFILE
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

#include "buffer.hpp"
#include "hip_project.kgen.h"

static void expect_success(hipError_t status)
{
    CHECK_EQUAL(status, hipSuccess);
}

#pragma kgen kernel
void triad(long i, __half *a, const __half *b, float s)
{
    a[i] = b[i] + __float2half(s) * b[i];
}

#pragma kgen kernel
__device__ void shift(int i, float4 by, float4 *points)
{
    points[i] = make_float4(by.x, 0, 0, by.w);
}

#pragma kgen team shared(64 * sizeof(int))
extern "C" __global__ __launch_bounds__(64) void reverse(int *x)
{
    HIP_DYNAMIC_SHARED(int, copies)
    copies[hipThreadIdx_x] = x[hipThreadIdx_x];
    __syncthreads();
    x[hipThreadIdx_x] = copies[hipBlockDim_x - 1 - hipThreadIdx_x];
}

int main()
{
    const Buffer<__half> a(1), b = {__float2half(2)};
    CHECK_OK(triad_launch(nullptr, kgen_upto(1), a, b, 0.5f));
    CHECK_NEAR(__half2float(a.read()[0]), 3, 0);

    const Buffer<float4> points(1);
    CHECK_OK(shift_launch(nullptr, kgen_upto(1), make_float4(1, 2, 3, 4), points));
    CHECK(points.read()[0].w == 4);

    const Buffer<int> x = {1, 2, 3};
    CHECK_OK(reverse_launch(nullptr, kgen_threads(kgen_blocks(1, 1, 1), 3, 1, 1), x));
    hipLaunchKernelGGL(reverse, dim3(1), dim3(2), 2 * sizeof(int), 0, x.data());
    expect_success(hipDeviceSynchronize());
    CHECK(x.holds({2, 3, 1}));
    return check_finish();
}
