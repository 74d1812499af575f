/* Tests of the runtime's core against the recording backend: the one that the argument names, in a
 * process of its own, and the descriptors that they share. */
#include "recorder.h"

enum { MAX_KERNELS = 4096 };

const kgen_variant plain_variant = {
    .name = "plain", .max_threads = 256, .items = 1, .sweep = 1, .rows = 1, .lanes = 1};
const kgen_variant striding_variant = {.name = "striding",
                                       .flags = KGEN_VARIANT_STRIDES,
                                       .max_threads = 256,
                                       .items = 4,
                                       .sweep = 1,
                                       .rows = 1,
                                       .lanes = 1};

static const kgen_argument arguments[] = {
    {KGEN_ARGUMENT_VALUE, sizeof(kgen_piece), 0, NULL},
    {KGEN_ARGUMENT_RESULT, sizeof(void *), sizeof(uint64_t), "sum"},
    {KGEN_ARGUMENT_RESULT, sizeof(void *), sizeof(uint64_t), "peak"}};

kgen_kernel test_kernel(uint32_t rank, const kgen_variant *variants, uint32_t variant_count)
{
    static void *states[MAX_KERNELS];
    static int used;
    if (used == MAX_KERNELS)
        abort();
    const kgen_index_limits any = {INT64_MIN, INT64_MAX};
    return (kgen_kernel){.abi_version = KGEN_ABI_VERSION,
                         .target = KGEN_TARGET_CUDA,
                         .name = "sample",
                         .fingerprint = "0",
                         .rank = rank,
                         .limits = {any, any, any},
                         .argument_count = rank ? 1 : 0,
                         .arguments = arguments,
                         .variant_count = variant_count,
                         .variants = variants,
                         .state = &states[used++],
                         .index_names = {"x", "y", "z"}};
}

kgen_kernel test_reduction(const kgen_variant *variant)
{
    kgen_kernel kernel = test_kernel(1, variant, 1);
    kernel.name = "total";
    kernel.argument_count = 3;
    kernel.totals_size = 2 * sizeof(uint64_t);
    return kernel;
}

kgen_status reduce_upto(const kgen_kernel *kernel, kgen_stream stream, int64_t count,
                        uint64_t *first, uint64_t *second)
{
    const kgen_range range = kgen_upto(count);
    void *values[] = {NULL, &first, &second};
    return kgen_launch_range(kernel, stream, &range, values);
}

kgen_status launch_upto(const kgen_kernel *kernel, kgen_stream stream, int64_t count)
{
    return reduce_upto(kernel, stream, count, NULL, NULL);
}

kgen_status launch_team(const kgen_kernel *kernel, kgen_grid grid)
{
    return kgen_launch_grid(kernel, NULL, &grid, NULL);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } tests[] = {{"ranges", test_ranges},
                 {"variants", test_variants},
                 {"disjoint", test_disjoint},
                 {"bounds", test_bounds},
                 {"bytes", test_bytes},
                 {"refusals", test_refusals},
                 {"scratch", test_scratch},
                 {"scratch-without-ids", test_scratch_without_ids},
                 {"failures", test_failures},
                 {"endurance", test_endurance},
                 {"threads", test_threads},
                 {"tuning", test_tuning},
                 {"instrumentation", test_instrumentation},
                 {"conditions", test_conditions},
                 {"folds", test_folds}};
    for (size_t n = 0; n < sizeof tests / sizeof *tests; n++)
        if (argc == 2 && strcmp(argv[1], tests[n].name) == 0)
            tests[n].run();
    return check_finish();
}
