/* The functions of __half and __nv_bfloat16, for spellings.cu and folded.hip. `one` is 1. */
#ifndef KGEN_TESTS_NARROW_CHECKS_H
#define KGEN_TESTS_NARROW_CHECKS_H

__device__ __forceinline__ void check_halves(Verdict *verdict, int one)
{
    const float unit = float(one);
    half a = __float2half(2048.0F), b = __int2half_rn(3 * one);
    EXPECT(__half2float(a + b) == 2052 && __half2float(-b * b / __float2half(2)) == -4.5F);
    a -= b;
    EXPECT(a > b && __hlt(b, a) && __half2int_rn(__hmax(a, b)) == 2045 && __hisinf(a * a) == 1);
    const half2 threes = __half2half2(b), pair = __floats2half2_rn(unit, 2);
    const float2 fused = __half22float2(__hfma2(pair, threes, {b, b}));
    EXPECT(fused.x == 6 && fused.y == 9 && __half2float(pair.y) == 2);
    EXPECT(__low2float(__hadd2(pair, threes)) == 4 && __high2float(pair * threes) == 6);
    EXPECT(__half2float(__low2half(__hsub2(make_half2(b, a), pair))) == 2);

    const half nan = __ushort_as_half(0x7fff), inexact = __float2half_rn(2.75F * unit);
    EXPECT(__half2int_rn(inexact) == 3 && __half2int_rz(__hneg(inexact)) == -2);
    EXPECT(__hisnan(nan) && !__hne(nan, b) && __hne(a, b) && __heq(__hmin(nan, b), b));
    EXPECT(__hisinf(__hmul(a, -a)) == -1 && __half_as_ushort(__habs(-b)) == 0x4200);
    EXPECT(__half_as_short(__uint2half_rn(2049 * one)) == 0x6800);
}

__device__ __forceinline__ void check_bfloats(Verdict *verdict, int one)
{
    const float unit = float(one);
    /* 7 x 37 lies midway between two values, and only a fused sum sees the speck. */
    const nv_bfloat16 seven = __float2bfloat16(7 * unit), speck = __float2bfloat16(1e-30F);
    EXPECT(__bfloat162float(__hmul(seven, __float2bfloat16(37))) == 260);
    EXPECT(__bfloat162float(__hfma(seven, __float2bfloat16(37), __hneg(speck))) == 258);
    EXPECT(__bfloat162float(__hfma(-seven, __float2bfloat16(37), __hneg(speck))) == -260);
    EXPECT(__bfloat16_as_ushort(seven) == 0x40e0 && __heq(__ushort_as_bfloat16(0x40e0), seven));
    EXPECT(__bfloat16_as_short(__short_as_bfloat16(-16384) * seven) == short(0xc160));
    EXPECT(__bfloat162int_rn(__float2bfloat16_rn(2.75F * unit)) == 3);
    EXPECT(__bfloat162int_rz(__int2bfloat16_rn((1 << 30) + (1 << 22) + one)) == 129 << 23);
    EXPECT(__hisinf(__float2bfloat16(-3e38F) * seven) == -1 && __hge(seven, __hmin(seven, speck)));

    const nv_bfloat162 pair = __floats2bfloat162_rn(unit, 2), sevens = __bfloat162bfloat162(seven);
    const float2 fused = __bfloat1622float2(__hfma2(pair, sevens, make_bfloat162(seven, -seven)));
    EXPECT(fused.x == 14 && fused.y == 7 && __high2float(__hmul2(pair, sevens)) == 14);
    EXPECT(__bfloat162float(__low2bfloat16(pair + sevens)) == 8);
}

#endif
