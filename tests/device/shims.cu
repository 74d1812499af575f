/* A project that brings its own CUDA spellings for HIP, of every kind that must not clash with
 * kgen's. The assertions show that its own functions are the ones called. */
#define HIP_DISABLE_WARP_SYNC_BUILTINS
#include <hip/hip_runtime.h>

#include <hip/hip_bfloat16.h>
#include <hip/hip_fp16.h>

#include <type_traits>

typedef hip_bfloat16 __nv_bfloat16;
#define __shfl_xor_sync(mask, value, bits) __shfl_xor(value, bits)
#define __trap() abort()
#define atomicAdd_block atomicAdd

struct Own {
    float value;
};

/* clang-format off */
__device__ inline Own __syncwarp() { return {}; }
__device__ inline Own __activemask() { return {}; }
static __device__ Own __nanosleep(unsigned) { return {}; }
__device__ inline Own __ldcg(const float *address) { return {*address}; }
__device__ inline Own __reduce_add_sync(unsigned, int value) { return {float(value)}; }
__device__ inline Own atomicAdd(__half *, __half) { return {}; }
template <class T> __device__ Own __ldcs(const T *address) { return {*address}; }
template <class T> __device__ Own __stcs(T *address, T value) { return {*address = value}; }
template <class T> __device__ Own atomicMax_block(T *address, T) { return {*address}; }
template <class T> __device__ Own __shfl_up_sync(unsigned, T value, unsigned) { return {value}; }
template <class Mask, class T>
__device__ Own __shfl_sync(Mask, T value, int, int = warpSize) { return {value}; }
/* clang-format on */

double umax;

template <class... Results> __device__ float all_own(Results... results)
{
    static_assert((std::is_same_v<Results, Own> && ...));
    return (results.value + ...);
}

namespace own
{
template <class T> __device__ T rsqrt(T x)
{
    return 1 / sqrt(x);
}
} // namespace own

__device__ float own_template_wins(float x)
{
    using namespace own;
    return rsqrt(x);
}

#pragma kgen team block(64)
__global__ void shims(float *x, __half *halves, const __nv_bfloat16 *weights)
{
    if (!x)
        __trap();
    const float sum =
        all_own(__syncwarp(), __activemask(), __nanosleep(1), __ldcg(x), __reduce_add_sync(~0U, 1),
                atomicAdd(halves, *halves), __ldcs(x), __stcs(x, 1.0F), atomicMax_block(x, 1.0F),
                __shfl_up_sync(~0U, *x, 1), __shfl_sync(~0ULL, *x, 1));
    atomicAdd_block(x, __shfl_xor_sync(0xffffffff, sum * float(*weights), 1));
}
