/* Runs the kernels of macros_equivalent.cu. */
#include "check.h"
#include "macros_equivalent.kgen.h"

enum { N = 1 << 18, BINS = 2 };

static int bin[N];

int main(void)
{
    kgen_status (*const launches[])(kgen_stream, kgen_range, const int *, int *) = {
        built_in_launch, returns_early_launch, arithmetic_launch, mended_launch};
    void *device_bin, *device_count;
    for (int i = 0; i < N; i++)
        bin[i] = i % BINS;
    REQUIRE_OK(kgen_malloc(&device_bin, sizeof bin));
    REQUIRE_OK(kgen_malloc(&device_count, BINS * sizeof(int)));
    REQUIRE_OK(kgen_copy(NULL, device_bin, bin, sizeof bin));
    for (size_t n = 0; n < sizeof launches / sizeof *launches; n++) {
        int count[BINS] = {0};
        REQUIRE_OK(kgen_copy(NULL, device_count, count, sizeof count));
        CHECK_OK(launches[n](NULL, kgen_upto(N), device_bin, device_count));
        REQUIRE_OK(kgen_copy(NULL, count, device_count, sizeof count));
        CHECK_EQUAL(count[0], N / BINS);
        CHECK_EQUAL(count[1], N / BINS);
    }
    CHECK_OK(kgen_free(device_bin));
    CHECK_OK(kgen_free(device_count));
    return check_finish();
}
