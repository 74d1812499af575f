// Each way to turn a bfloat16 into a float, in lane loops that hold a row, on every bit pattern.
#include "check.h"

#include <cmath>
#include <cuda_bf16.h>

#include "lanes_bfloat16.kgen.h"

#define DOUBLED_PLUS_ONE(value) 2 * float(value) + 1 // NOLINT(bugprone-macro-parentheses)

enum : long { WAYS = 11, PATTERNS = 1 << 16, LENGTH = 256 };

static inline KGEN_FUNCTION float overloaded(const float &value)
{
    return value;
}

// Only a float that is no longer a bfloat16's conversion would choose it.
template <class T, class = char[sizeof(T) == 4]>
static inline KGEN_FUNCTION float overloaded(T && /*value*/)
{
    return -1;
}

// Both loops take windows of one length only if their elements have one size.
static inline KGEN_FUNCTION uint16_t digest(float value)
{
    const union {
        float value;
        uint32_t bits;
    } word = {value};
    return value == value ? uint16_t(word.bits ^ word.bits >> 16) : 1;
}

#pragma kgen kernel
void convert(long r, int n, int way, const __nv_bfloat16 *x, uint16_t *y, int *positive)
{
    int count = 0;
#pragma kgen lanes reduce(+: count)
    for (int c = 0; c < n; c++)
        count += float(x[r * n + c]) > 0;
#pragma kgen lanes
    for (int c = 0; c < n; c++) {
        const __nv_bfloat16 own = x[r * n + c];
        const float implicit = own;
        const float value = way == 0   ? implicit
                            : way == 1 ? (float)own
                            : way == 2 ? static_cast<float>(own)
                            : way == 3 ? __bfloat162float(own)
                            : way == 4 ? fabsf(own)
                            : way == 5 ? own.operator float()
                            : way == 6 ? overloaded(own)
                            : way == 7 ? __bfloat162float(short(3))
                            : way == 8 ? __bfloat162float({own})
                            : way == 9 ? float(sizeof std::fma(own, 2.0F, 1))
                                       : DOUBLED_PLUS_ONE(own) * 3;
        y[r * n + c] = digest(value);
    }
    positive[r] = count;
}

template <class T> static T *on_device(size_t count)
{
    void *array = nullptr;
    REQUIRE_OK(kgen_malloc(&array, count * sizeof(T)));
    return static_cast<T *>(array);
}

int main()
{
    static uint16_t bits[PATTERNS];
    static uint16_t results[WAYS][PATTERNS];
    int counts[PATTERNS / LENGTH];
    for (int n = 0; n < PATTERNS; n++)
        bits[n] = uint16_t(n);
    auto *x = on_device<__nv_bfloat16>(PATTERNS);
    auto *y = on_device<uint16_t>(size_t(PATTERNS) * WAYS);
    auto *positive = on_device<int>(PATTERNS / LENGTH);
    REQUIRE_OK(kgen_copy(nullptr, x, bits, sizeof bits));
    for (int way = 0; way < WAYS; way++)
        REQUIRE_OK(convert_launch(nullptr, kgen_upto(PATTERNS / LENGTH), LENGTH, way, x,
                                  y + way * PATTERNS, positive));
    REQUIRE_OK(kgen_copy(nullptr, results, y, sizeof results));
    REQUIRE_OK(kgen_copy(nullptr, counts, positive, sizeof counts));
    REQUIRE_OK(kgen_device_sync());

    int wrong = 0;
    for (uint32_t n = 0; n < PATTERNS; n++) {
        const uint32_t word = n << 16;
        float v;
        memcpy(&v, &word, sizeof v);
        const float expected[WAYS] = {
            v, v, v, v, fabsf(v), v, v, 3, v, sizeof(float), fmaf(2, v, 3)};
        for (int way = 0; way < WAYS; way++)
            wrong += results[way][n] != digest(expected[way]);
        counts[n / LENGTH] -= v > 0;
    }
    CHECK_EQUAL(wrong, 0);
    for (const int left : counts)
        CHECK_EQUAL(left, 0);
    kgen_free(x);
    kgen_free(y);
    kgen_free(positive);
    return check_finish();
}
