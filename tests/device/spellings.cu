/* CUDA code as people write it. The same expectations run on NVIDIA, which shows that they are
 * right for kgen's own versions of CUDA's functions. */
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>
#include <device_launch_parameters.h>

#include "verdict.h"

#include "narrow_checks.h"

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
    EXPECT(__shfl_up_sync(0xffffffff, lane, 2 * one) == (lane < 2 ? lane : lane - 2));
    EXPECT(__shfl_down_sync(0xffffffff, 0.5 * lane, one, 4) == 0.5 * min(lane + 1, lane | 3));
    EXPECT(__shfl_sync(~0U, threadIdx.x, 0) == threadIdx.x - unsigned(lane));
    EXPECT(__half2float(__shfl_xor_sync(~0U, __int2half_rn(lane), one)) == float(lane ^ 1));
    EXPECT(__any_sync(0xffffffff, lane == warpSize - 1) && !__all_sync(~0U, lane < warpSize - 1));
    __syncwarp();
    __syncwarp(0xffffffff);
    __nanosleep(100);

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
    if (lane % 2)
        EXPECT(__reduce_or_sync(odd, 1U << lane % 4) == 10);
#endif
    EXPECT(__syncthreads_count(lane < 3) == 3 * 64 / warpSize);
    EXPECT(__syncthreads_or(threadIdx.x == 63) && !__syncthreads_and(threadIdx.x < 63));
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

#pragma kgen team block(32)
__global__ void grid_barrier(Verdict *verdict, int *posts)
{
    const cg::grid_group grid = cg::this_grid();
    if (threadIdx.x == 0)
        posts[blockIdx.x] = 7;
    grid.sync();
    EXPECT(grid.is_valid() && grid.size() == 96 && posts[(blockIdx.x + 1) % 3] == 7);
    cg::sync(grid);
    /* In CUDA 13.0's header, a grid's pointer overwrites the kind that a thread_group reads. */
#if !defined(KGEN_ON_NVIDIA)
    EXPECT(exchange(grid, posts + 3, int(grid.thread_rank())) == 95 - int(grid.thread_rank()));
#endif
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

#pragma kgen team block(100)
__global__ void rarer_atomics(Verdict *verdict, int one)
{
    __shared__ long long least, most, anded, ored, xored;
    __shared__ unsigned up[2], down[2], bits[3];
    __shared__ int sums[2], swapped[2], low, winners;
    __shared__ unsigned short small[2];
    __shared__ __half halves[2];
    __shared__ __nv_bfloat162 pair;
    const int thread = int(threadIdx.x);
    if (thread == 0) {
        least = most = ored = xored = low = winners = 0;
        anded = -1, bits[2] = ~0U;
        for (int n = 0; n < 2; n++) {
            sums[n] = swapped[n] = int(up[n] = down[n] = bits[n] = small[n] = 0);
            halves[n] = __float2half(0);
        }
        pair = __float2bfloat162_rn(0);
    }
    __syncthreads();
    const long long wide = (long long)(thread - 50) * (1LL << 33);
    atomicMin(&least, wide);
    atomicMax_system(&most, wide);
    atomicAnd(&anded, ~(1LL << (40 + thread % 2)));
    atomicOr(&ored, 1LL << (40 + thread % 2));
    atomicXor(&xored, 1LL << (40 + thread % 3));
    atomicAdd_block(&sums[0], 3 * one);
    atomicSub_block(&sums[0], one);
    atomicAdd_system(&sums[1], 3 * one);
    atomicSub_system(&sums[1], one);
    atomicInc_block(&up[0], 6);
    atomicInc_system(&up[1], 6);
    atomicDec_block(&down[0], 6);
    atomicDec_system(&down[1], 6);
    atomicMin_block(&low, -thread);
    atomicOr_block(&bits[0], 1U << thread % 4);
    atomicXor_block(&bits[1], 1U << thread % 3);
    atomicAnd_block(&bits[2], ~(1U << thread % 4));
    atomicAdd(&winners, atomicCAS_block(&swapped[0], 0, 1) == 0);
    atomicAdd(&winners, atomicExch_block(&swapped[1], 1) == 0);
    atomicAdd(&winners, atomicCAS(&small[1], (unsigned short)0, (unsigned short)9) == 0);
    atomicAdd(&halves[thread % 2], __int2half_rn(1 + thread % 2));
    atomicAdd(&pair, __floats2bfloat162_rn(1, -2));
    __threadfence_system();
    __syncthreads();
    EXPECT(least == -(50LL << 33) && most == 49LL << 33 && anded == ~(3LL << 40));
    EXPECT(ored == 3LL << 40 && xored == 6LL << 40 && sums[0] == 200 && sums[1] == 200);
    EXPECT(up[0] == 2 && up[1] == 2 && down[0] == 5 && down[1] == 5 && low == -99);
    EXPECT(bits[0] == 15 && bits[1] == 6 && bits[2] == ~15U && winners == 3);
    EXPECT(small[0] == 0 && small[1] == 9);
    EXPECT(__half2float(halves[0]) == 50 && __half2float(halves[1]) == 100);
    EXPECT(__low2float(pair) == 100 && __high2float(pair) == -200);
    REACHED();
}

struct __align__(16) Cells
{
    double real;
    unsigned char byte;
    __half2 halves;
    int2 pair;
};

__constant__ int two = 2;

__device__ __noinline__ int doubled(int value)
{
    return value * two;
}

__host__ __device__ __forceinline__ int next(int value)
{
    return value + 1;
}

#pragma kgen team block(1)
__global__ void cache_hints(Verdict *verdict, const __grid_constant__ int one, void *memory)
{
    Cells *cells = static_cast<Cells *>(memory) + blockIdx.x;
    __stwb(&cells->real, 0.5 * one);
    __stcs(&cells->byte, (unsigned char)doubled(one));
    __stwt(&cells->pair, make_int2(one, next(one)));
    __stcg(&cells->halves, __floats2half2_rn(3, 4));
    __threadfence();
    EXPECT(__ldca(&cells->real) == 0.5 && __ldcv(&cells->byte) == 2);
    EXPECT(__high2float(__ldcg(&cells->halves)) == 4 && __ldlu(&cells->pair).y == 2);
    EXPECT(__bfloat162float(__ldg(static_cast<const __nv_bfloat16 *>(memory) + 250)) == 0);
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
    EXPECT(max(-one, 2U) == ~0U && umin(3, ~0U) == 3 && llmax(-one, 2) == 2 && ullmin(one, 2) == 1);
    EXPECT(is_near(erfinvf(0.5F * unit), 0.4769363) && is_near(erfcinv(0.5 * one), 0.4769363));
    EXPECT(is_near(erfcxf(unit), 0.4275836) && is_near(normcdfinv(0.975 * one), 1.9599640));
    EXPECT(is_near(rhypotf(3 * unit, 4), 0.2) && is_near(rnorm4d(one, 1, 1, 1), 0.5));
    EXPECT(is_near(cyl_bessel_i0f(unit), 1.2660659) && is_near(__exp10f(unit / 2), 3.1622777));
    EXPECT(is_near(__log2f(8 * unit), 3) && is_near(__tanf(unit), 1.5574077));
    EXPECT(__fsqrt_rn(49 * unit) == 7 && __frsqrt_rn(16 * unit) == 0.25F && __frcp_rn(unit) == 1);
    /* Fused, this would keep the product's last bit. */
    const float above = unit + 0x1p-12F;
    EXPECT(__fadd_rn(__fmul_rn(above, above), -1) == 0x1p-11F);
    if (one != 1)
        __trap();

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

__device__ __half from_double(__half, double value)
{
    return __double2half(value);
}

__device__ __nv_bfloat16 from_double(__nv_bfloat16, double value)
{
    return __double2bfloat16(value);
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
    EXPECT(to_bits(T(float(value + step * 0.499))) == bits && to_bits(T(float(value))) == bits);
    EXPECT(to_bits(T(float(-value - step * 0.501))) == ((bits + 1) | 0x8000));
    EXPECT(to_bits(from_double(T(), value + step / 2)) == bits + bits % 2);
    EXPECT(to_bits(from_double(T(), value + step * (0.5 - 0x1p-30))) == bits);
    EXPECT(to_bits(from_double(T(), -value - step * (0.5 + 0x1p-30))) == ((bits + 1) | 0x8000));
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
    check_halves(verdict, one);
    check_bfloats(verdict, one);
    EXPECT(is_near(__half2float(hsqrt(__int2half_rn(9 * one))), 3));
    EXPECT(is_near(__bfloat162float(hexp(__int2bfloat16_rn(one - 1))), 1));
    REACHED();
}
