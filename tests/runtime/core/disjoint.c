/* KGEN_VARIANT_DISJOINT: which footprints meet, which pairs are exempt, and that footprints are
 * evaluated only when the answer depends on them. */
#include "arrays.h"

enum { STAGED, ITEMS, PLAIN, VARIANTS };
enum {
    WRITTEN = KGEN_ARRAY_WRITTEN,
    RESTRICT = KGEN_ARRAY_RESTRICT,
    FIRST = KGEN_ARRAY_READ_FIRST
};
enum { A = 1 << 20, B = 2 << 20 };

typedef struct access {
    uint32_t flags;
    uintptr_t address;
    int64_t low, high;
} access;

static kgen_variant variants[VARIANTS];

static kgen_kernel three_wrappers(uint32_t rank)
{
    variants[STAGED] = sample_window();
    variants[ITEMS] = variants[PLAIN] = plain_variant;
    variants[ITEMS].flags = KGEN_VARIANT_DISJOINT;
    const int first = rank == 1 ? STAGED : ITEMS;
    return sample_kernel(rank, variants + first, VARIANTS - first);
}

static long variant_for(const kgen_kernel *kernel, int64_t count)
{
    const kgen_range range = kgen_upto(count);
    CHECK_OK(launch_sample(kernel, NULL, &range));
    return recorder.shape.variant - variants;
}

/* Each pair is tried in every two places of the table. */
static void compare_pairs(void)
{
    static const struct {
        const char *name;
        access a, b;
        int expected, evaluations;
    } cases[] = {
        {"apart", {WRITTEN, A, 0, 15}, {0, B, 0, 15}, STAGED, 1},
        {"touching", {WRITTEN, A, 0, 15}, {0, A + 16, 0, 15}, STAGED, 1},
        {"misaligned", {WRITTEN, A, 0, 15}, {0, A + 20, 0, 15}, ITEMS, 1},
        {"sharing a byte", {WRITTEN, A, 0, 16}, {0, A + 16, 0, 15}, PLAIN, 1},
        {"reaching back", {WRITTEN, A, 0, 15}, {0, A + 16, -1, 15}, PLAIN, 1},
        {"nested", {WRITTEN, A, 0, 99}, {0, A + 16, 0, 0}, PLAIN, 1},
        {"both written", {WRITTEN, A, 0, 31}, {WRITTEN, A + 16, 0, 31}, PLAIN, 1},
        {"both read", {0, A, 0, 15}, {0, A, 0, 15}, STAGED, 0},
        {"two parts of one array", {WRITTEN, A, 0, 15}, {0, A, 16, 31}, STAGED, 1},
        {"no upper bound", {WRITTEN, A, 0, 15}, {0, B, 0, INT64_MAX}, PLAIN, 1},
        {"no lower bound", {WRITTEN, A, INT64_MIN, 15}, {0, B, 0, 15}, PLAIN, 1},
        {"unknown and empty", {WRITTEN, A, INT64_MIN, INT64_MAX}, {0, A, 1, 0}, STAGED, 1},
        {"empty and unknown", {WRITTEN, A, INT64_MAX, INT64_MIN}, {0, A, INT64_MIN, 0}, STAGED, 1},
        {"huge", {WRITTEN, A, INT64_MIN + 1, INT64_MAX - 1}, {0, B, 0, 15}, PLAIN, 1},
        {"huge and apart", {WRITTEN, B, 0, INT64_MAX - 1}, {0, A, 0, 15}, STAGED, 1},
        {"wrapping upwards", {WRITTEN, UINTPTR_MAX - 15, 32, 47}, {0, 16, 0, 0}, PLAIN, 1},
        {"wrapping downwards", {WRITTEN, 16, -32, 15}, {0, 16, 15, 15}, PLAIN, 1},
        {"NULL read", {WRITTEN, A, 0, 15}, {0, 0, INT64_MIN, INT64_MAX}, STAGED, 0},
        {"NULL written", {WRITTEN, 0, INT64_MIN, INT64_MAX}, {0, B, 0, 15}, STAGED, 0},
        {"restrict read", {WRITTEN, A, 0, 15}, {RESTRICT, B, 0, INT64_MAX}, STAGED, 0},
        {"restrict written", {WRITTEN | RESTRICT, A, 0, INT64_MAX}, {0, B, 0, 15}, STAGED, 0},
        {"in place", {WRITTEN, A, 0, 15}, {FIRST, A, 0, 15}, STAGED, 0},
        {"in place, read late", {WRITTEN, A, 0, 15}, {0, A, 0, 15}, PLAIN, 1},
        {"shifted", {WRITTEN, A, 0, 31}, {FIRST, A + 16, 0, 31}, PLAIN, 1},
        {"in place, without vectors", {WRITTEN, A + 1, 0, 15}, {FIRST, A + 1, 0, 15}, PLAIN, 1}};
    for (size_t n = 0; n < sizeof cases / sizeof *cases; n++) {
        for (int places = 0; places < SAMPLE_ARRAYS * SAMPLE_ARRAYS; places++) {
            const int first = places / SAMPLE_ARRAYS;
            const int second = places % SAMPLE_ARRAYS;
            if (first == second)
                continue;
            const kgen_kernel kernel = three_wrappers(1);
            const access a = cases[n].a;
            const access b = cases[n].b;
            set_array(first, a.flags, a.address, a.low, a.high);
            set_array(second, b.flags, b.address, b.low, b.high);
            const long variant = variant_for(&kernel, 4);
            CHECK_THAT(variant == cases[n].expected && sample.evaluations == cases[n].evaluations,
                       "%s: variant %ld, %d evaluations", cases[n].name, variant,
                       sample.evaluations);
        }
    }
}

static void stay_in_place_only_with_one_element_size(void)
{
    const kgen_kernel kernel = three_wrappers(1);
    set_array(0, WRITTEN, A, 0, 15);
    set_array(1, FIRST, A, 0, 7);
    sample.arrays[1].element_size = 2;
    CHECK_EQUAL(variant_for(&kernel, 4), PLAIN);
}

/* A window that leaves some arrays in memory, or a tile, has no such flag. */
static void stay_in_place_only_with_the_flag(void)
{
    const kgen_kernel kernel = three_wrappers(1);
    set_array(0, WRITTEN, A, 0, 15);
    set_array(1, FIRST, A, 0, 15);
    CHECK_EQUAL(variant_for(&kernel, 4), STAGED);
    variants[STAGED].flags = KGEN_VARIANT_DISJOINT;
    CHECK_EQUAL(variant_for(&kernel, 4), PLAIN);
}

static void need_two_indices(void)
{
    kgen_kernel kernel = three_wrappers(1);
    CHECK_EQUAL(variant_for(&kernel, 1), PLAIN);
    kernel.array_count = 0;
    kernel.arrays = NULL;
    kernel.footprints = NULL;
    CHECK_EQUAL(variant_for(&kernel, 1), PLAIN);
    CHECK_EQUAL(variant_for(&kernel, 2), STAGED);
}

static void evaluate_last(void)
{
    kgen_kernel kernel = three_wrappers(1);
    set_array(0, WRITTEN, A, 0, 15);
    set_array(1, 0, B + 4, 0, 15);
    variants[ITEMS].flags |= KGEN_VARIANT_LARGE;
    variants[ITEMS].min_indices_per_sm = 1;
    const int64_t too_few[] = {131, 191};
    for (int n = 0; n < 2; n++) {
        CHECK_EQUAL(variant_for(&kernel, too_few[n]), PLAIN);
        CHECK_EQUAL(sample.evaluations, 0);
    }
    const long calls = recorder.calls;
    CHECK_EQUAL(variant_for(&kernel, 256), ITEMS);
    CHECK_EQUAL(recorder.calls - calls, 1);

    kernel.totals_size = sizeof(uint64_t);
    CHECK_EQUAL(variant_for(&kernel, 0), PLAIN);
    CHECK_EQUAL(sample.evaluations, 0);
}

static void fall_back_between_host_loops(void)
{
    const kgen_kernel kernel = three_wrappers(2);
    variants[ITEMS].flags |= KGEN_VARIANT_HOST_LOOP;
    variants[PLAIN].flags |= KGEN_VARIANT_HOST_LOOP;
    const kgen_range ranges[] = {kgen_upto(2), kgen_upto(1)};
    for (int overlaps = 0; overlaps <= 1; overlaps++) {
        set_array(0, WRITTEN, A, 0, 7);
        set_array(2, 0, overlaps ? A + 4 : A + 8, 0, 7);
        CHECK_OK(launch_sample(&kernel, NULL, ranges));
        CHECK_EQUAL(recorder.shape.variant - variants, overlaps ? PLAIN : ITEMS);
        CHECK_EQUAL(kgen_volume(recorder.grid), 1);
    }
}

static void evaluate_the_whole_range_by_axis(void)
{
    const kgen_kernel kernel = three_wrappers(3);
    set_array(0, WRITTEN, A, 0, 15);
    set_array(1, 0, B, 0, 15);
    const kgen_range ranges[] = {kgen_span(INT64_MAX - 9, INT64_MAX), kgen_span(-5, 70),
                                 kgen_span(INT64_MIN, INT64_MIN + 900)};
    const kgen_interval expected[] = {
        {INT64_MIN, INT64_MIN + 899}, {-5, 69}, {INT64_MAX - 9, INT64_MAX - 1}};
    const long launches = recorder.launches;
    REQUIRE_OK(kgen_device_set(TINY_DEVICE));
    CHECK_OK(launch_sample(&kernel, NULL, ranges));
    CHECK(recorder.launches - launches > 1 && sample.evaluations == 1);
    CHECK(memcmp(sample.indices, expected, sizeof expected) == 0);
}

void test_disjoint(void)
{
    REQUIRE_OK(kgen_device_set(CUDA_DEVICE));
    compare_pairs();
    stay_in_place_only_with_one_element_size();
    stay_in_place_only_with_the_flag();
    need_two_indices();
    evaluate_last();
    fall_back_between_host_loops();
    evaluate_the_whole_range_by_axis();
}
