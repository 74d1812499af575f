// A CUDA program as it stood before kgen, with pragmas added. NOLINTFILE
#include <cooperative_groups.h>
#include <cub/block/block_reduce.cuh>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>
#include <thrust/complex.h>

#include "buffer.hpp"
#include "cuda_project.kgen.h"

namespace cg = cooperative_groups;

static void expect_success(cudaError_t status)
{
    CHECK_EQUAL(status, cudaSuccess);
}

__constant__ float bias;

#pragma kgen kernel instance(triad_f16: __half) instance(triad_bf16: __nv_bfloat16)
template <class T> __device__ void triad(long i, T *a, const T *b, const T *c, T s)
{
    a[i] = b[i] + s * c[i];
}

#pragma kgen kernel
void widen(int i, const half2 *pairs, float2 *out)
{
    out[i] = __half22float2(__ldg(pairs + i));
}

#pragma kgen kernel
void square(int i, thrust::complex<float> *z)
{
    z[i] = z[i] * z[i] + bias;
}

#pragma kgen team instance(block_sums_32: 32)
template <int Threads>
__global__ void __launch_bounds__(Threads, 2) block_sums(const int *in, int *out)
{
    using Reduce = cub::BlockReduce<int, Threads>;
    __shared__ typename Reduce::TempStorage storage;
    const int sum = Reduce(storage).Sum(in[threadIdx.x]);
    if (threadIdx.x == 0)
        *out = sum;
}

#pragma kgen team block(64)
__global__ void tile_sums(const int *__restrict__ in, int *out)
{
    const cg::thread_block block = cg::this_thread_block();
    const auto tile = cg::tiled_partition<32>(block);
    int sum = in[block.thread_rank()];
    for (unsigned distance = tile.size() / 2; distance; distance /= 2)
        sum += tile.shfl_down(sum, distance);
    block.sync();
    if (tile.thread_rank() == 0)
        out[tile.meta_group_rank()] = sum;
}

__global__ void unmarked(int *x)
{
    x[threadIdx.x] = int(threadIdx.x);
}

template <class T> static void check_triad()
{
    const size_t count = 1 << 20;
    const Buffer<T> a(count), b(std::vector<T>(count, T(1.0f))), c(std::vector<T>(count, T(3.0f)));
    CHECK_OK(triad_launch(nullptr, kgen_span(1, count), a.data(), b.data(), c.data(), T(0.5f)));
    const std::vector<T> result = a.read();
    for (size_t i = 0; i < count; i++)
        CHECK_NEAR(float(result[i]), i ? 2.5 : 0, 0);
}

#if __has_include(<curand_kernel.h>)
#include <curand_kernel.h>

#pragma kgen kernel items(1) reduce(+: sum)
void draw(int i, curandState *states, double *sum)
{
    curand_init(1234, i, 0, &states[i]);
    *sum += curand_uniform(&states[i]);
}

static void check_random_numbers()
{
    const int count = 4096;
    const Buffer<curandState> states(count);
    double sum = 0;
    CHECK_OK(draw_launch(nullptr, kgen_upto(count), states, &sum));
    CHECK_NEAR(sum / count, 0.5, 0.05);
}
#else
static void check_random_numbers() {}
#endif

int main()
{
    check_random_numbers();
    check_triad<__half>();
    check_triad<__nv_bfloat16>();

    const Buffer<half2> pairs = {half2(half(1.0f), half(2.0f))};
    const Buffer<float2> wide(1);
    CHECK_OK(widen_launch(nullptr, kgen_upto(1), pairs, wide));
    CHECK(wide.read()[0].y == 2);

    const float one = 1;
    const Buffer<thrust::complex<float>> z = {thrust::complex<float>(0, 2)};
    expect_success(cudaMemcpyToSymbol(bias, &one, sizeof one));
    CHECK_OK(square_launch(nullptr, kgen_upto(1), z));
    CHECK(z.read()[0] == thrust::complex<float>(-3, 0));

    cudaStream_t stream = nullptr;
    const Buffer<int> numbers(64), sums(2);
    expect_success(cudaStreamCreate(&stream));
    unmarked<<<1, 64, 0, stream>>>(numbers);
    CHECK_OK(tile_sums_launch(stream, kgen_blocks(1, 1, 1), numbers, sums));
    CHECK(sums.holds({496, 1520}));
    CHECK_OK(block_sums_32_launch(stream, kgen_threads(kgen_blocks(1, 1, 1), 32, 1, 1),
                                  numbers + 32, sums));
    block_sums<64><<<1, 64, 0, stream>>>(numbers, sums + 1);
    CHECK(sums.holds({1520, 2016}));
    CHECK_STATUS(
        block_sums_32_launch(stream, kgen_threads(kgen_blocks(1, 1, 1), 33, 1, 1), numbers, sums),
        KGEN_ERROR_SHAPE);
    expect_success(cudaStreamDestroy(stream));
    return check_finish();
}
