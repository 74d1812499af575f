/* CUDA code as people write it. On a GPU the same expectations meet the real thing, which keeps the
 * emulator honest. */
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>
#include <device_launch_parameters.h>

#include "verdict.h"

namespace cg = cooperative_groups;

static_assert(sizeof(float3) == 12 && alignof(float3) == 4 && alignof(float4) == 16);
static_assert(alignof(uchar4) == 4 && alignof(short4) == 8 && alignof(int2) == 8);
static_assert(alignof(double2) == 16 && sizeof(__half) == 2 && alignof(__nv_bfloat162) == 4);

/* `one` is 1, which the compiler cannot know. */
#pragma kgen team block(64)
__global__ void warp_functions(Verdict *verdict, int one)
{
    const int lane = int(threadIdx.x) % warpSize;
    EXPECT(__shfl_sync(~0U, lane, 9 * one, 8) == lane / 8 * 8 + 1);
    EXPECT(__shfl_xor_sync(~0U, lane, 8 * one, 8) == (lane & ~8));

    /* Two groups of one warp, at different calls. */
    const auto odd = __ballot_sync(~0U, lane % 2);
    if (lane % 2)
        EXPECT(__shfl_sync(odd, lane, 3) == 3);
    else
        EXPECT(__ballot_sync(~odd, lane < 4) == 5);
    EXPECT(__match_any_sync(~0U, lane % 2 * one) == (lane % 2 ? odd : ~odd));
    int same = 0;
    EXPECT(__match_all_sync(~0U, one, &same) == (odd | ~odd) && same);
    EXPECT(__match_all_sync(~0U, lane, &same) == 0 && !same);

    if (lane < 5 * one) {
        const auto here = __activemask();
        EXPECT(here >> lane & 1 && here < 32);
    }
#if !defined(LACKS_WARP_REDUCTIONS)
    EXPECT(__reduce_add_sync(~0U, lane) == warpSize * (warpSize - 1) / 2);
    EXPECT(__reduce_min_sync(~0U, -lane) == 1 - warpSize);
    EXPECT(__reduce_max_sync(~0U, unsigned(-lane)) == ~0U);
    EXPECT(__reduce_or_sync(~0U, 1U << lane % 4) == 15);
    EXPECT(__reduce_and_sync(~0U, unsigned(lane) | 64) == 64);
    EXPECT(__reduce_xor_sync(~0U, lane < 3 ? 6U : 0U) == 6);
#endif
    REACHED();
}

__device__ int exchange(cg::thread_group group, int *slots, int value)
{
    slots[group.thread_rank()] = value;
    group.sync();
    const int mirrored = slots[group.size() - 1 - group.thread_rank()];
    group.sync();
    return mirrored;
}

#pragma kgen team block(16, 8)
__global__ void groups(Verdict *verdict, int one)
{
    __shared__ int slots[128];
    const cg::thread_block block = cg::this_thread_block();
    const int rank = int(block.thread_rank());
    EXPECT(block.size() == 128 && unsigned(rank) == threadIdx.y * 16 + threadIdx.x);
    EXPECT(block.group_index().x == blockIdx.x && block.thread_index().y == threadIdx.y);
    EXPECT(cg::this_grid().thread_rank() == blockIdx.x * 128 + unsigned(rank));
    EXPECT(exchange(block, slots, rank) == 127 - rank);
    EXPECT(exchange(cg::tiled_partition(block, 4), slots + rank / 4 * 4, rank) == (rank ^ 3));
    cg::sync(block);

    const cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
    const auto tile = cg::tiled_partition<8>(warp);
    const int first = rank / 8 * 8, at = rank % 8;
    EXPECT(warp.meta_group_size() == 4 && int(warp.meta_group_rank()) == rank / 32);
    EXPECT(int(tile.thread_rank()) == at && int(tile.meta_group_rank()) == rank % 32 / 8);
    if (first % 16 == 8 * one) {
        tile.sync();
        EXPECT(tile.shfl(rank, 2) == first + 2);
        EXPECT(tile.shfl_up(rank, 1) == max(rank - 1, first));
        EXPECT(tile.shfl_down(rank, 1) == min(rank + 1, first + 7));
        EXPECT(tile.shfl_xor(rank, 5) == (rank ^ 5));
        EXPECT(tile.ballot(at < 3) == 7);
        EXPECT(tile.any(at == 7));
        EXPECT(!tile.all(at < 7));
        EXPECT(tile.match_any(at / 4) == (at < 4 ? 0x0fU : 0xf0U));
        EXPECT(cg::reduce(tile, rank, cg::plus<int>()) == 8 * first + 28);
    }
    EXPECT(cg::reduce(warp, float(rank), cg::greater<float>()) == float(rank | 31));
    REACHED();
}

#pragma kgen team block(100)
__global__ void atomics(Verdict *verdict, int one)
{
    __shared__ int sum, least, most, swapped, winners;
    __shared__ unsigned up, down, anded, ored, xored;
    __shared__ unsigned long long wide;
    __shared__ float single;
    __shared__ double twice;
    const int thread = int(threadIdx.x);
    if (thread == 0) {
        sum = least = most = swapped = winners = 0;
        wide = up = down = ored = xored = 0;
        twice = single = 0;
        anded = ~0U;
    }
    __syncthreads();
    atomicAdd(&sum, thread);
    atomicSub(&sum, one);
    atomicMin(&least, -thread);
    atomicMax_block(&most, thread);
    atomicInc(&up, 6);
    atomicDec(&down, 6);
    atomicAnd(&anded, ~(1U << thread % 4));
    atomicOr(&ored, 1U << thread % 4);
    atomicXor(&xored, 1U << thread % 3);
    atomicAdd(&wide, 1ULL << 40);
    atomicAdd(&single, 0.5);
    atomicAdd(&twice, 0.25);
    atomicAdd(&winners, atomicCAS(&swapped, 0, thread + 1) == 0);
    __threadfence_block();
    __syncthreads();
    EXPECT(sum == 4850 && least == -99 && most == 99 && winners == 1 && swapped > 0);
    EXPECT(up == 2 && down == 5 && anded == ~15U && ored == 15 && xored == 6);
    EXPECT(wide == 100ULL << 40 && single == 50 && twice == 25);
    REACHED();
}

__device__ bool is_near(double actual, double expected)
{
    return fabs(actual - expected) < 1e-5;
}

/* A range with no barrier: on the cpu backend, none of this has a fiber to lean on. */
#pragma kgen kernel
__device__ void library(int i, Verdict *verdict, int one, float4 *cells, float *total)
{
    const float unit = float(one);
    __stcg(&cells[i], make_float4(1, 2, 3, float(i)));
    __threadfence();
    EXPECT(__ldcg(&cells[i]).w == float(i) && __ldcs(&cells[i]).y == 2);
    atomicAdd(total, unit);

    EXPECT(is_near(rsqrtf(4 * unit), 0.5) && is_near(rsqrt(0.25 * one), 2));
    EXPECT(is_near(rcbrtf(8 * unit), 0.5) && is_near(norm3df(2 * unit, 3, 6), 7));
    EXPECT(sinpi(5.0 * one) == 0 && cospif(2.5F * unit) == 0 && cospi(3.0 * one) == -1);
    EXPECT(is_near(sinpif(-1.25F * unit), M_SQRT1_2) && is_near(normcdf(one * 1.0), 0.8413447));
    EXPECT(is_near(__expf(unit), M_E) && is_near(__logf(2 * unit), M_LN2));
    EXPECT(is_near(__powf(2 * unit, 3), 8) && is_near(__sinf(unit), 0.8414710));
    EXPECT(is_near(__fdividef(unit, 4), 0.25) && __fmaf_rn(unit, 2, 3) == 5);
    EXPECT(__saturatef(2 * unit) == 1 && __saturatef(unit * NAN) == 0 && __dmul_rn(one, 3) == 3);
    EXPECT(min(-one, 2U) == 2 && max(unit, 2.5) == 2.5 && min(unit * NAN, unit) == 1);

    EXPECT(__float2int_rn(2.5F * unit) == 2 && __float2int_rd(-0.5F * unit) == -1);
    EXPECT(__float2int_rz(1e20F * unit) == INT_MAX && __float2uint_ru(-5 * unit) == 0);
    EXPECT(__double2ll_rn(-1e30 * one) == LLONG_MIN && __float2int_rn(unit * NAN) == 0);
    EXPECT(__float_as_int(unit) == 0x3f800000 && __hiloint2double(0x3ff00000 * one, 0) == 1);
    EXPECT(__double2hiint(-2.0 * one) == int(0xc0000000));

    const auto bit = unsigned(one);
    EXPECT(__popc(0xf0 * bit) == 4 && __ffs(8 * one) == 4 && __ffsll(one - 1) == 0);
    EXPECT(__clz(one) == 31 && __clz(one - 1) == 32 && __clzll(one) == 63);
    EXPECT(__brev(6 * bit) == 0x60000000 && __brevll(bit) == 1ULL << 63);
    EXPECT(__byte_perm(0x33221100 * bit, 0x77665544, 0x0527) == 0x00552277);
    EXPECT(__funnelshift_l(0x80000000, bit, 33) == 3 && __funnelshift_r(2, bit, 1) == 0x80000001);
    EXPECT(__mul24(0xffffff * one, 3) == -3 && __umulhi(~0U, 3 * bit) == 2);
    EXPECT(__mul64hi(-one, 5) == -1 && __umul64hi(~0ULL, 3 * bit) == 2 && __sad(-one, 4, 10) == 15);
    REACHED();
}

template <class T> __device__ T from_bits(unsigned bits)
{
    const auto narrow = static_cast<unsigned short>(bits);
    T value;
    memcpy(static_cast<void *>(&value), &narrow, sizeof narrow);
    return value;
}

template <class T> __device__ unsigned to_bits(T value)
{
    unsigned short bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* Each finite value survives a round trip, and the numbers between it and the next round to the
 * nearer one, or from the very middle to the even one. */
template <class T, int FractionBits> __device__ void check_rounding(Verdict *verdict, unsigned bits)
{
    constexpr int bias = (1 << (14 - FractionBits)) - 1;
    const int exponent = int(bits >> FractionBits);
    const unsigned fraction = bits % (1U << FractionBits);
    if (exponent > 2 * bias) {
        const float special = float(from_bits<T>(bits));
        EXPECT(fraction ? isnan(special) && isnan(float(T(special))) : to_bits(T(special)) == bits);
        return;
    }
    const double step = ldexp(1.0, max(exponent, 1) - bias - FractionBits);
    const double value = step * (fraction + (exponent ? 1U << FractionBits : 0));
    EXPECT(double(float(from_bits<T>(bits))) == value && to_bits(T(-value)) == (bits | 0x8000));
    EXPECT(to_bits(T(value + step / 2)) == bits + bits % 2);
    EXPECT(to_bits(T(float(value + step / 2))) == bits + bits % 2);
    EXPECT(to_bits(T(value + step * (0.5 - 0x1p-30))) == bits);
    EXPECT(to_bits(T(value + step * (0.5 + 0x1p-30))) == bits + 1);
}

#pragma kgen kernel
__device__ void narrow_floats(unsigned bits, Verdict *verdict)
{
    check_rounding<__half, 10>(verdict, bits);
    check_rounding<__nv_bfloat16, 7>(verdict, bits);
    REACHED();
}

#pragma kgen team block(1)
__global__ void narrow_arithmetic(Verdict *verdict, int one)
{
    half a = __float2half(2048.0F), b = __int2half_rn(3 * one);
    EXPECT(__half2float(a + b) == 2052 && __half2float(-b * b / __float2half(2)) == -4.5F);
    a -= b;
    EXPECT(a > b && __hlt(b, a) && __half2int_rn(__hmax(a, b)) == 2045 && __hisinf(a * a) == 1);
    const float2 pair = __half22float2(__hfma2(__floats2half2_rn(1, 2), __half2half2(b), {b, b}));
    EXPECT(pair.x == 6 && pair.y == 9);

    /* 7 x 37 lies midway between two values, and only a fused sum sees the speck. */
    const nv_bfloat16 seven = __float2bfloat16(7.0F * float(one)), speck = __float2bfloat16(1e-30F);
    EXPECT(__bfloat162float(__hmul(seven, __float2bfloat16(37))) == 260);
    EXPECT(__bfloat162float(__hfma(seven, __float2bfloat16(37), __hneg(speck))) == 258);
    REACHED();
}
