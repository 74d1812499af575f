// CUDA's maths: the type and the value of each call. nvcc and the cpu backend read the same table.
// NOLINTFILE
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <type_traits>

#include "check.h"
#include "maths.kgen.h"

struct Row {
    int line;
    double actual, expected, tolerance;
};

#define ROW(Type, call, value, tolerance)                                                          \
    static_assert(std::is_same_v<decltype(call), Type>, #call);                                    \
    *rows++ = {__LINE__, double(call), double(value), tolerance}
#define EXACT(Type, call, value) ROW(Type, call, value, 0)
// A float stays a float, and a double a double.
#define BOTH(name, x, value)                                                                       \
    ROW(float, name(float(one * (x))), value, 1e-5);                                               \
    ROW(double, name(one *(x)), value, 1e-13)

// `one` comes from the launch, so that no compiler folds the calls.
#pragma kgen team block(1)
__device__ void table(double one, Row *rows)
{
    const float f = float(one), nan = f * NAN, inf = f * INFINITY;
    const int n = int(one);
    BOTH(exp10, 0.5, 3.1622776601683795);
    BOTH(rsqrt, 4, 0.5);
    BOTH(rcbrt, -8, -0.5);
    BOTH(sinpi, 0.25, M_SQRT1_2);
    BOTH(cospi, 0.75, -M_SQRT1_2);
    BOTH(j0, 1, 0.7651976865579666);
    BOTH(j1, 1, 0.4400505857449335);
    BOTH(y0, 1, 0.08825696421567697);
    BOTH(y1, 1, -0.7812128213002887);
    BOTH(erfinv, -0.5, -0.4769362762044699);
    BOTH(erfinv, 0.25, 0.2253120550121781);
    BOTH(erfinv, 1, INFINITY);
    BOTH(erfinv, 2, NAN);
    BOTH(erfcinv, 1.5, -0.4769362762044699);
    BOTH(erfcx, 1, 0.4275835761558070);
    BOTH(erfcx, 100, 0.005641613782989433);
    BOTH(normcdf, 1, 0.8413447460685429);
    BOTH(normcdfinv, 0.25, -0.6744897501960817);
    BOTH(normcdfinv, 0, -INFINITY);
    BOTH(cyl_bessel_i0, 1, 1.2660658777520084);
    BOTH(cyl_bessel_i1, -1, -0.5651591039924851);
    BOTH(cbrt, 8, 2);
    BOTH(tgamma, 5, 24);
    BOTH(exp2, 3, 8);
    BOTH(abs, -2.5, 2.5);
    ROW(double, erfc(erfcinv(1e-300 * one)) * 1e300, 1, 1e-11);
    ROW(float, jn(2, f), 0.1149034849319005, 1e-5);
    ROW(float, yn(2, f), -1.650682606816254, 1e-5);
    ROW(double, norm3d(f, 2 * f, 2 * f), 3, 1e-14);
    ROW(double, rhypot(3 * f, 4 * f), 0.2, 1e-14);
    float s, c;
    sincos(f, &s, &c);
    ROW(float, s / c, 1.5574077246549023, 1e-5);
    sincospi(f / 4, &s, &c);
    ROW(float, s *c, 0.5, 1e-5);
    ROW(float, pow(2 * f, 3 * f), 8, 1e-6);
    ROW(double, pow(2 * f, 3.0), 8, 1e-14);
    EXACT(size_t, sizeof pow(f, n), sizeof(double));
    ROW(double, sqrt(4 * n), 2, 1e-14);
    EXACT(float, ldexp(f, 3), 8);
    EXACT(float, fma(f, f, f), 2);
    EXACT(double, fmax(f, 2.0), 2);
    EXACT(double, copysign(f, -2.0), -1);
    EXACT(long, lrint(2.5f * f), 2);
    EXACT(int, ilogb(8 * f), 3);
    EXACT(bool, isnan(nan), 1);
    EXACT(bool, isinf(-inf), 1);
    EXACT(bool, signbit(-f), 1);
    EXACT(bool, signbit(sinpi(3 * one)), 0);
    EXACT(bool, signbit(sinpi(-3 * one)), 1);
    EXACT(bool, signbit(cospi(1.5 * one)), 0);

    EXACT(int, abs(short(-n)), 1);
    EXACT(long long, abs(-1LL * n), 1);
    EXACT(int, min(char(n), short(2)), 1);
    EXACT(unsigned, min(-n, 2u), 2);
    EXACT(unsigned long long, min(-1LL * n, 2ULL), 2);
    EXACT(double, max(f, 2.0), 2);
    EXACT(float, max(nan, f), 1);
    EXACT(float, min(f, nan), 1);

    EXACT(int, __float2int_rn(nan), 0);
    EXACT(unsigned, __float2uint_rz(nan), 0);
    EXACT(int, __double2int_rn(nan), INT_MIN);
    EXACT(unsigned, __double2uint_rn(nan), 0x1p31);
    EXACT(long long, __float2ll_rz(nan), -0x1p63);
    EXACT(unsigned long long, __double2ull_ru(nan), 0x1p63);
    EXACT(int, __float2int_rz(inf), INT_MAX);
    EXACT(int, __float2int_rd(-3e9f * f), INT_MIN);
    EXACT(unsigned, __float2uint_rn(-f), 0);
    EXACT(int, __float2int_rn(2.5f * f), 2);
    EXACT(float, __saturatef(nan), 0);
    EXACT(float, __fdividef(0x1p127f, 0x1.8p126f * f), 0);
    EXACT(float, __powf(-2 * f, 2 * f), NAN);

    const __half h = f, big = 1000 * f, h_nan = nan, h_zero = 0 * f;
    const __nv_bfloat16 b = 1e20f * f;
    EXACT(int, int(b), INT_MAX);
    EXACT(int, int(h_nan), 0);
    EXACT(unsigned, unsigned(-big), 0);
    EXACT(bool, bool(h / big), 1);
    EXACT(bool, h_nan != h, 1);
    EXACT(bool, __hne(h_nan, h), 0);
    EXACT(unsigned short, __half_as_ushort(__hmin(h_zero, -h_zero)), 0x8000);
    EXACT(unsigned short, __half_as_ushort(__hmax(-h_zero, h_zero)), 0);
    EXACT(float, __half2float(__hmax(h_nan, h)), 1);
    EXACT(float, __half2float(big * big), INFINITY);
    static_assert(std::is_same_v<decltype(h + h), __half>);
    static_assert(std::is_same_v<decltype(-b), __nv_bfloat16>);
}

int main()
{
    static Row rows[256];
    Row *device;
    REQUIRE_OK(kgen_malloc(&device, sizeof rows));
    CHECK_OK(kgen_memset(nullptr, device, 0, sizeof rows));
    CHECK_OK(table_launch(nullptr, kgen_blocks(1, 1, 1), 1, device));
    CHECK_OK(kgen_copy(nullptr, rows, device, sizeof rows));
    CHECK_OK(kgen_sync(nullptr));
    CHECK(rows[0].line);
    for (const Row *row = rows; row->line; row++)
        check_near("maths.cu", row->line, "the call", row->actual, row->expected, row->tolerance);
    CHECK_OK(kgen_free(device));
    return check_finish();
}
