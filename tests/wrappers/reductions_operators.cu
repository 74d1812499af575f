// && and ||, half types and p[0:N], against serial loops. All sums are exact in a float.
#include "check.h"

#ifdef __HIP__
#include <hip/hip_bfloat16.h>
#include <hip/hip_fp16.h>
typedef hip_bfloat16 Brain;
#else
#include <cuda_bf16.h>
#include <cuda_fp16.h>
typedef __nv_bfloat16 Brain;
#endif

#include "reductions_operators.kgen.h"

#define BINS 20

#pragma kgen kernel reduce(&&: all, all_real) reduce(||: any, any_int)
void survey(long i, const int *x, int limit, bool *all, float *all_real, bool *any, int *any_int)
{
    *all &= x[i] < limit;
    *all_real = *all_real && x[i] < limit;
    if (x[i] >= limit)
        *any = true;
    *any_int = *any_int || x[i] >= limit;
}

// clang-format off
#pragma kgen kernel reduce(+: sum, parts[0:3]) reduce(*: product) reduce(min: least) \
    reduce(max: most) instance(fold_f16: __half) instance(fold_bf16: Brain)
template <class T> void fold(long i, const int *x, T *sum, T *parts, T *product, T *least, T *most)
// clang-format on
{
    const T value = T(float(x[i] % 8 - 3));
    *sum += value * T(0.015625f);
    parts[x[i] % 3] += T(0.03125f);
    *product = *product * T(x[i] % 2 ? -1.0f : 1.0f);
    *least = T(fminf(float(*least), float(value)));
    if (value > *most)
        *most = value;
}

struct First {
    long at;
};

void start_late(First *first)
{
    first->at = INT64_MAX;
}

void keep_earlier(First *first, const First *other)
{
    if (other->at < first->at)
        *first = *other;
}

// `assigned` needs fresh accumulators, beside the others, which work in place.
// clang-format off
#pragma kgen kernel reduce(+: bins[0:BINS], assigned[0:N], count) \
    reduce(keep_earlier, start_late: first[0:N]) instance(tally_5: 5)
template <int N> void tally(long i, const int *x, int bins[BINS], int *assigned, long *count, First *first)
// clang-format on
{
    bins[x[i]]++;
    assigned[x[i] % N] = 1;
    *count += 1;
    if (i < first[x[i] % N].at)
        first[x[i] % N].at = i;
}

// Neither the other lanes nor the threads past the end may count.
#pragma kgen kernel lanes(4) active(real) reduce(+: bins[0:BINS])
void tally_in_teams(long i, bool real, const int *x, int *bins)
{
    bins[x[i]] += real ? 1 : 1000;
}

static float rounded_to_bits(float value, int bits)
{
    int exponent = 0;
    const float fraction = frexpf(value, &exponent);
    return ldexpf(rintf(ldexpf(fraction, bits)), exponent - bits);
}

static void test_logic(long count, const int *x, const int *device)
{
    for (int limit = BINS - 1; limit <= BINS; limit++) {
        bool wanted = true, all = false, any = true;
        float all_real = 7;
        int any_int = 7;
        for (long i = 0; i < count; i++)
            wanted = wanted && x[i] < limit;
        CHECK_OK(survey_launch(nullptr, kgen_upto(count), device, limit, &all, &all_real, &any,
                               &any_int));
        CHECK(all == wanted && all_real == float(wanted) && any == !wanted && any_int == !wanted);
    }
}

template <class T> static void test_halves(long count, const int *x, const int *device, int bits)
{
    float wanted[] = {0, 0, 0, 0, 1, INFINITY, -INFINITY};
    for (long i = 0; i < count; i++) {
        const auto value = float(x[i] % 8 - 3);
        wanted[0] += value / 64;
        wanted[1 + x[i] % 3] += 0.03125f;
        wanted[4] *= x[i] % 2 ? -1.0f : 1.0f;
        wanted[5] = fminf(wanted[5], value);
        wanted[6] = fmaxf(wanted[6], value);
    }
    T got[7];
    CHECK_OK(
        fold_launch(nullptr, kgen_upto(count), device, got, got + 1, got + 4, got + 5, got + 6));
    for (int n = 0; n < 7; n++)
        CHECK_THAT(float(got[n]) == rounded_to_bits(wanted[n], bits),
                   "%d bits, %ld indices, result %d: %g for %g", bits, count, n,
                   double(float(got[n])), double(wanted[n]));
    CHECK(count || 1 / float(got[0]) > 0);
}

static void test_sections(long count, const int *x, const int *device)
{
    int wanted[BINS + 1] = {}, wanted_assigned[5] = {};
    First wanted_first[5];
    for (First &first : wanted_first)
        start_late(&first);
    for (long i = count; i--;) {
        wanted[x[i]]++;
        wanted_assigned[x[i] % 5]++;
        wanted_first[x[i] % 5].at = i;
    }
    int bins[BINS + 1], assigned[5];
    First first[5];
    long total = 7;
    bins[BINS] = wanted[BINS] = 7;
    CHECK_OK(tally_5_launch(nullptr, kgen_upto(count), device, bins, assigned, &total, first));
    CHECK(memcmp(bins, wanted, sizeof bins) == 0);
    CHECK(memcmp(assigned, wanted_assigned, sizeof assigned) == 0);
    CHECK(memcmp(first, wanted_first, sizeof first) == 0);
    CHECK_EQUAL(total, count);
    if (count > 1000)
        return;

    int *on_device = nullptr;
    REQUIRE_OK(kgen_malloc(reinterpret_cast<void **>(&on_device), sizeof bins));
    memset(bins, 1, BINS * sizeof *bins);
    CHECK_OK(kgen_copy(nullptr, on_device, bins, sizeof bins));
    CHECK_OK(tally_in_teams_launch(nullptr, kgen_upto(count), device, on_device));
    CHECK_OK(kgen_copy(nullptr, bins, on_device, sizeof bins));
    CHECK_OK(kgen_sync(nullptr));
    CHECK(memcmp(bins, wanted, sizeof bins) == 0);
    kgen_free(on_device);
}

int main()
{
    enum { MOST = 3000000 };
    static int x[MOST];
    kgen_device_info info;
    REQUIRE_OK(kgen_device_query(&info));
    // Enough for the fastest wrappers.
    const long large = info.multiprocessors < 170 ? info.multiprocessors * 17000L + 3 : long(MOST);
    uint64_t seed = 1;
    for (long i = 0; i < large; i++)
        x[i] = int(random_between(&seed, 0, BINS - 1));
    int *device = nullptr;
    REQUIRE_OK(kgen_malloc(reinterpret_cast<void **>(&device), size_t(large) * sizeof *x));
    REQUIRE_OK(kgen_copy(nullptr, device, x, size_t(large) * sizeof *x));
    const long counts[] = {0, 1, 33, 777, large};
    for (const long count : counts) {
        test_logic(count, x, device);
        test_halves<__half>(count, x, device, 11);
        test_halves<Brain>(count, x, device, 8);
        test_sections(count, x, device);
    }
    kgen_free(device);
    return check_finish();
}
