/* Expectations that the optimiser can settle for AMD, where no card runs them. Each that fails, or
 * that stays open, leaves a call of `wrong` with its line. */
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>
#include <kgen/amd/cuda_meaning.h>

struct Verdict;
extern "C" __device__ void wrong(Verdict *verdict, int line);
extern "C" __device__ void reached();

#define EXPECT(...) ((__VA_ARGS__) ? void() : wrong(verdict, __LINE__))

#include "narrow_checks.h"

__global__ void folded(Verdict *verdict)
{
    check_halves(verdict, 1);
    check_bfloats(verdict, 1);
    EXPECT(__float2int_rz(1e20F) == INT_MAX && __float2uint_ru(-5) == 0);
    EXPECT(__double2ll_rn(-1e30) == LLONG_MIN && __float2int_rn(NAN) == 0);
    EXPECT(__float2int_rn(2.5F) == 2 && __float2ull_rd(2.9F) == 2 && __double2int_ru(-2.5) == -2);
    EXPECT(__saturatef(NAN) == 0 && __ffsll(8) == 4 && __ffs(short(4)) == 3);
    EXPECT(min(-1, 2U) == 2 && max(-1L, 2UL) == ~0UL && llmin(-1, 2) == -1 && umax(~0U, 1) == ~0U);
    EXPECT(__popc(1) - 2 < 0 && __popcll(3) - 3 < 0 && __ffs(0U) - 1 < 0 && __ffsll(0ULL) - 1 < 0);
    EXPECT(static_cast<long>(__umul24(0xffffff, 0xff)) == 4278189825);
    EXPECT(sizeof rsqrt(1.0F) == 4 && sizeof exp10(1.0F) == 4 && sizeof sinpi(1.0) == 8);
    reached();
}
