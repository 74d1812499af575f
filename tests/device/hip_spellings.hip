/* HIP code as people write it, for the cpu backend. It also compiles with HIP's own headers. */
#include <hip/hip_runtime.h>

#include <hip/hip_bfloat16.h>
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_fp16.h>
#if !defined(BEFORE_HIP_6)
#include <hip/hip_bf16.h>
#endif

#include "verdict.h"

#pragma kgen team block(64)
__global__ void hip_functions(Verdict *verdict, int one)
{
    __shared__ float sum;
    __shared__ double extremes[2];
    const int lane = int(__lane_id());
    EXPECT(lane == int(hipThreadIdx_x) % warpSize && kgen_shfl(threadIdx.x, 0) % 32 == 0);
    EXPECT(__shfl(lane, 3) == 3 && __shfl_xor(lane, one) == (lane ^ 1));
    EXPECT(__ballot64(lane < 3) == 7 && __any(lane == 5) && !__all(lane == 5));
    EXPECT(__ballot_sync(~0ULL, lane == warpSize - 1) == 1ULL << (warpSize - 1));
    int same = 0;
    EXPECT(__match_any(lane / 4) == 15ULL << (lane & ~3));
    EXPECT(__match_all(one, &same) == __ballot(1) && same);
    EXPECT(__bitextract_u32(0xabcd * one, 4, 8) == 0xbc && __bitextract_u64(~0ULL, 30, 4) == 15);

    if (threadIdx.x == 0)
        extremes[0] = extremes[1] = sum = 0;
    cooperative_groups::this_thread_block().sync();
    unsafeAtomicAdd(&sum, 1.0F);
    safeAtomicAdd(&sum, 2.0F);
#if !defined(BEFORE_HIP_6)
    unsafeAtomicMin(&extremes[0], -double(threadIdx.x));
    safeAtomicMax(&extremes[1], double(threadIdx.x));
#endif
    __syncthreads();
    EXPECT(sum == 192);

    /* 259 lies midway between two values. */
    hip_bfloat16 older(259.0F * float(one));
    EXPECT(older == 260.0F && hip_bfloat16(259.0F, hip_bfloat16::truncate).data == 0x4381);
    older += -hip_bfloat16::round_to_bfloat16(4);
    EXPECT(float(older * older) == 65536 && __half2float(__float2half(0.5F)) == 0.5F);
#if !defined(BEFORE_HIP_6)
    EXPECT(extremes[0] == -63 && extremes[1] == 63);
    const __hip_bfloat16 newer = __float2bfloat16(259.0F * float(one));
    const __hip_bfloat162 pair = __float22bfloat162_rn(make_float2(1, 2));
    EXPECT(__bfloat162float(newer + pair.y) == 262 && __high2float(__hadd2(pair, pair)) == 4);
#endif
    REACHED();
}
