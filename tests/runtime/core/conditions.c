/* The conditions of windows and tiles: the functions of <kgen/conditions.h>, and what a launch does
 * with a variant's skips, its rows and its stack frame. */
#include "recorder.h"

#include <kgen/axes.h>
#include <kgen/conditions.h>

enum { WINDOW, PLAIN, VARIANTS, VECTOR = 4 };

static kgen_variant variants[VARIANTS];
static size_t frames[VARIANTS];
static uint32_t allowed_skips;
static kgen_interval asked_indices[KGEN_MAX_RANK];

static kgen_interval just(int64_t number)
{
    return (kgen_interval){number, number};
}

static void check_limits(void)
{
    CHECK_EQUAL(kgen_skips_if_within((kgen_interval){-3, 9}, -3, 9), UINT32_MAX);
    CHECK_EQUAL(kgen_skips_if_within((kgen_interval){-4, 9}, -3, 9), 0);
    CHECK_EQUAL(kgen_skips_if_within((kgen_interval){-3, 10}, -3, 9), 0);
    CHECK_EQUAL(kgen_skips_if_within((kgen_interval){1, 0}, -3, 9), 0);
    CHECK_EQUAL(kgen_skips_if_within((kgen_interval){0, INT64_MAX}, 0, INT64_MAX - 1), 0);
}

/* The least and the greatest number stand for a bound that is not known. */
static void check_multiples(void)
{
    for (int64_t number = -40; number <= 40; number++)
        for (uint32_t unit = 1; unit <= 16; unit *= 2)
            CHECK_EQUAL(kgen_skips_if_multiple(just(number), unit), number % unit ? 0 : UINT32_MAX);
    CHECK_EQUAL(kgen_skips_if_multiple((kgen_interval){16, 32}, 16), 0);
    CHECK_EQUAL(kgen_skips_if_multiple(just(INT64_MIN), 16), 0);
    CHECK_EQUAL(kgen_skips_if_multiple(just(INT64_MAX), 1), 0);
}

static void align_random_addresses(void)
{
    uint64_t seed = 1;
    for (int round = 0; round < 5000; round++) {
        const bool has_pointer = round % 4;
        const int64_t pointer = has_pointer ? random_between(&seed, 1, 1 << 20) : 0;
        const int64_t offset = random_between(&seed, -99, 99);
        const int64_t stride = random_between(&seed, -16, 16);
        const int64_t first = random_between(&seed, -99, 99);
        const uint32_t unit = 1U << random_between(&seed, 0, 4);
        const uintptr_t members[] = {1, (uintptr_t)pointer};
        uint32_t expected = 0;
        for (int skip = 0; skip < KGEN_MAX_VECTOR; skip++)
            if ((pointer + offset + stride * (first - skip)) % unit == 0)
                expected |= 1U << skip;
        CHECK_EQUAL(kgen_skips_aligning(has_pointer ? members : NULL, sizeof *members, just(offset),
                                        stride, (kgen_interval){first, first + 7}, unit),
                    expected);
    }
}

static void align_special_addresses(void)
{
    const uintptr_t null = 0;
    const uintptr_t aligned = 64;
    CHECK_EQUAL(kgen_skips_aligning(&null, 0, just(1), 4, just(0), 16), UINT32_MAX);
    CHECK_EQUAL(kgen_skips_aligning(&aligned, 0, (kgen_interval){0, 16}, 4, just(0), 16), 0);
    CHECK_EQUAL(kgen_skips_aligning(&aligned, 0, just(INT64_MIN), 4, just(0), 16), 0);
    /* The product overflows, and the index is 3 past a multiple of 4. */
    CHECK_EQUAL(kgen_skips_aligning(&aligned, 0, just(0), 4, just(INT64_MAX), 16), 0x8888);
}

static uint32_t report_skips(const kgen_interval *indices, void *const *arguments)
{
    (void)arguments;
    memcpy(asked_indices, indices, sizeof asked_indices);
    return allowed_skips;
}

static kgen_kernel window_kernel(uint32_t rank, uint32_t rows, uint32_t outer_items)
{
    variants[WINDOW] = variants[PLAIN] = plain_variant;
    variants[WINDOW].vector = VECTOR;
    variants[WINDOW].sweep = rank > 1 ? VECTOR : 1;
    variants[WINDOW].rows = rows;
    variants[WINDOW].items = VECTOR * rows * outer_items;
    variants[WINDOW].skips = report_skips;
    allowed_skips = UINT32_MAX;
    return test_kernel(rank, variants, VARIANTS);
}

static long variant_for(const kgen_kernel *kernel, int64_t x, int64_t y, int64_t z)
{
    const kgen_range ranges[] = {kgen_upto(z), kgen_span(-1, y - 1), kgen_span(5, x + 5)};
    CHECK_OK(
        kgen_launch_range(kernel, NULL, ranges + KGEN_MAX_RANK - kernel->rank, (void *[]){NULL}));
    return recorder.shape.variant - variants;
}

static void take_the_least_skip(void)
{
    const kgen_kernel kernel = window_kernel(3, 1, 1);
    const struct {
        uint32_t skips;
        int variant, skip;
    } cases[] = {
        {0xf, WINDOW, 0}, {0xa, WINDOW, 1}, {0x88, WINDOW, 3}, {0xf0, PLAIN, 0}, {0, PLAIN, 0}};
    for (size_t n = 0; n < sizeof cases / sizeof *cases; n++) {
        allowed_skips = cases[n].skips;
        CHECK_EQUAL(variant_for(&kernel, 100, 20, 3), cases[n].variant);
        CHECK_EQUAL(recorder.shape.skip, cases[n].skip);
    }
    const kgen_interval whole_range[] = {{5, 104}, {-1, 18}, {0, 2}};
    CHECK(memcmp(asked_indices, whole_range, sizeof whole_range) == 0);
}

/* A window that would pass the last row moves back, so the range must hold all of its rows. */
static void need_a_whole_window_of_rows(void)
{
    const struct {
        uint32_t rank, rows, outer_items;
        int y, z, variant;
    } cases[] = {{1, 1, 2, 1, 1, WINDOW}, {2, 1, 4, 4, 1, WINDOW}, {2, 1, 4, 3, 1, PLAIN},
                 {3, 1, 4, 1, 4, WINDOW}, {3, 1, 4, 9, 3, PLAIN},  {3, 2, 1, 2, 1, WINDOW},
                 {3, 2, 1, 1, 9, PLAIN}};
    for (size_t n = 0; n < sizeof cases / sizeof *cases; n++) {
        const kgen_kernel kernel =
            window_kernel(cases[n].rank, cases[n].rows, cases[n].outer_items);
        CHECK_THAT(variant_for(&kernel, 1, cases[n].y, cases[n].z) == cases[n].variant, "case %zu",
                   n);
    }
}

static size_t report_frame(const kgen_variant *variant)
{
    return frames[variant - variants];
}

/* A few spilled registers, or a frame that the function needs anyway, are not the window. */
static void pass_over_a_window_in_memory(void)
{
    enum { LEAST = KGEN_LEAST_WINDOW_BYTES };
    const struct {
        size_t window, plain;
        int variant;
    } cases[] = {{0, 0, WINDOW},
                 {LEAST - 1, 0, WINDOW},
                 {LEAST, 0, PLAIN},
                 {0, 4096, WINDOW},
                 {4096, 4096, WINDOW},
                 {4096 + LEAST - 1, 4096, WINDOW},
                 {4096 + LEAST, 4096, PLAIN}};
    recorder.stack_frame = report_frame;
    for (size_t n = 0; n < sizeof cases / sizeof *cases; n++) {
        const kgen_kernel kernel = window_kernel(1, 1, 1);
        frames[WINDOW] = cases[n].window;
        frames[PLAIN] = cases[n].plain;
        CHECK_THAT(variant_for(&kernel, 100, 1, 1) == cases[n].variant, "case %zu", n);
        /* The frames are asked for once, so the only call is the launch. */
        const long calls = recorder.calls;
        CHECK_THAT(variant_for(&kernel, 100, 1, 1) == cases[n].variant, "case %zu again", n);
        CHECK_EQUAL(recorder.calls - calls, 1);
    }
    recorder.stack_frame = NULL;
}

/* Such a kernel's plain wrapper always has a frame, for the accumulators that it lends. */
static void pass_over_an_accumulator_in_memory(void)
{
    static const kgen_axes axes = {.partial_size = 4};
    recorder.stack_frame = report_frame;
    frames[PLAIN] = 40;
    for (size_t frame = 16; frame <= 16 + KGEN_LEAST_WINDOW_BYTES;
         frame += KGEN_LEAST_WINDOW_BYTES) {
        kgen_kernel kernel = window_kernel(1, 1, 1);
        kernel.axes = &axes;
        frames[WINDOW] = frame;
        CHECK_EQUAL(variant_for(&kernel, 100, 1, 1), frame == 16 ? WINDOW : PLAIN);
    }
    recorder.stack_frame = NULL;
}

static void pass_over_a_far_origin_in_memory(void)
{
    recorder.stack_frame = report_frame;
    frames[PLAIN] = 0;
    for (int n = 0; n < 4; n++) {
        const bool is_far = n & 1, is_in_memory = n & 2;
        const kgen_kernel kernel = window_kernel(1, 1, 1);
        variants[WINDOW].flags = KGEN_VARIANT_LANE_LOOPS | (is_far ? KGEN_VARIANT_FAR_ORIGIN : 0);
        variants[WINDOW].block[0] = 8;
        frames[WINDOW] = is_in_memory ? KGEN_LEAST_WINDOW_BYTES : 0;
        CHECK_EQUAL(variant_for(&kernel, 100, 1, 1), is_far && is_in_memory ? PLAIN : WINDOW);
    }
    recorder.stack_frame = NULL;
}

void test_conditions(void)
{
    check_limits();
    check_multiples();
    align_random_addresses();
    align_special_addresses();
    REQUIRE_OK(kgen_device_set(CUDA_DEVICE));
    take_the_least_skip();
    need_a_whole_window_of_rows();
    pass_over_a_window_in_memory();
    pass_over_an_accumulator_in_memory();
    pass_over_a_far_origin_in_memory();
}
