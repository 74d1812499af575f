/* The sample kernel's descriptor, and a footprint function that reports what the test has set. */
#include "arrays.h"

#include <kgen/conditions.h>

/* Packed, so that the sanitizer sees a pointer that is read as if it were aligned. */
typedef struct __attribute__((packed)) view {
    char tag;
    uintptr_t data, mask;
} view;

sample_state sample;

static void report_footprints(const kgen_interval *indices, void *const *arguments,
                              kgen_footprint *footprints)
{
    sample.evaluations++;
    memcpy(sample.indices, indices, sizeof sample.indices);
    CHECK(arguments[1] == &sample.address[0]);
    for (int n = 0; n < SAMPLE_ARRAYS; n++) {
        const kgen_footprint *start = &footprints[n];
        CHECK(start->possible.low == INT64_MAX && start->possible.high == INT64_MIN);
        CHECK(start->certain.low == INT64_MAX && start->certain.high == INT64_MIN);
        CHECK(start->loaded == 0 && start->stored == 0);
        footprints[n] = sample.footprints[n];
    }
}

kgen_kernel sample_kernel(uint32_t rank, const kgen_variant *variants, uint32_t variant_count)
{
    static const kgen_argument arguments[] = {
        {KGEN_ARGUMENT_VALUE, sizeof(kgen_piece), 0, NULL},
        {KGEN_ARGUMENT_VALUE, sizeof(void *), 0, NULL},
        {KGEN_ARGUMENT_VALUE, sizeof(view), 0, NULL},
        {KGEN_ARGUMENT_RESULT, sizeof(void *), sizeof(uint64_t), "sum"}};
    sample = (sample_state){.arrays = {{"x", 1, 0, sizeof(float), 0},
                                       {"view.data", 2, offsetof(view, data), sizeof(float), 0},
                                       {"view.mask", 2, offsetof(view, mask), sizeof(float), 0}}};
    for (int n = 0; n < SAMPLE_ARRAYS; n++)
        set_array(n, 0, 0, 0, -1);
    kgen_kernel kernel = test_kernel(rank, variants, variant_count);
    kernel.argument_count = sizeof arguments / sizeof *arguments;
    kernel.arguments = arguments;
    kernel.array_count = SAMPLE_ARRAYS;
    kernel.arrays = sample.arrays;
    kernel.footprints = report_footprints;
    return kernel;
}

static uint32_t align_arrays(const kgen_interval *indices, void *const *arguments)
{
    uint32_t skips = UINT32_MAX;
    for (const kgen_array *array = sample.arrays; array < sample.arrays + SAMPLE_ARRAYS; array++)
        skips &= kgen_skips_aligning(arguments[array->argument], array->offset,
                                     (kgen_interval){0, 0}, array->element_size, indices[0],
                                     SAMPLE_VECTOR * array->element_size);
    return skips;
}

kgen_variant sample_window(void)
{
    kgen_variant variant = plain_variant;
    variant.flags = KGEN_VARIANT_DISJOINT | KGEN_VARIANT_IN_PLACE;
    variant.vector = variant.items = SAMPLE_VECTOR;
    variant.skips = align_arrays;
    return variant;
}

void set_array(int n, uint32_t flags, uintptr_t address, int64_t low, int64_t high)
{
    sample.arrays[n].flags = flags;
    sample.address[n] = address;
    sample.footprints[n] = (kgen_footprint){.possible = {low, high}, .certain = {low, high}};
}

/* The result is used only if the test makes the kernel a reduction. */
kgen_status launch_sample(const kgen_kernel *kernel, kgen_stream stream, const kgen_range *ranges)
{
    view members = {0, sample.address[1], sample.address[2]};
    uint64_t total = 0;
    uint64_t *result = &total;
    void *arguments[] = {NULL, &sample.address[0], &members, &result};
    sample.evaluations = 0;
    return kgen_launch_range(kernel, stream, ranges, arguments);
}
