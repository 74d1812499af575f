/* Runs one scenario on the HIP double, as in `program 6.2 warm-up`, and holds their helpers. */
#include "scenarios.h"

#include <kgen/abi.h>

uint64_t setting;
static uint64_t setting_on_device;

static double_effect counting_kernel(void **arguments)
{
    const kgen_piece *piece = arguments[0];
    return (double_effect){
        .result = *(uint64_t **)arguments[1], .value = piece->count[0], .scratch = piece->scratch};
}

static double_effect reading_kernel(void **arguments)
{
    return (double_effect){.result = *(uint64_t **)arguments[1], .addend = &setting_on_device};
}

#define VARIANT(kernel, label)                                                                     \
    {                                                                                              \
        .name = #kernel, .entry = (kgen_entry)(kernel), .max_threads = 256, .items = 1,            \
        .sweep = 1, .rows = 1, .lanes = 1, .candidate = (label)                                    \
    }

#define KERNEL(its_name)                                                                           \
    .abi_version = KGEN_ABI_VERSION, .target = KGEN_TARGET_HIP, .name = (its_name),                \
    .fingerprint = "0", .rank = 1, .limits = {{INT64_MIN, INT64_MAX}}, .argument_count = 2,        \
    .arguments = arguments, .variant_count = sizeof variants / sizeof *variants,                   \
    .variants = variants, .state = &state

kgen_status count_indices(kgen_stream stream, int64_t count, uint64_t *result)
{
    static const kgen_variant variants[] = {VARIANT(counting_kernel, NULL),
                                            VARIANT(counting_kernel, "other")};
    static const kgen_argument arguments[] = {
        {KGEN_ARGUMENT_VALUE, sizeof(kgen_piece), 0, NULL},
        {KGEN_ARGUMENT_RESULT, sizeof(void *), sizeof(uint64_t), "sum"}};
    static void *state;
    static const kgen_kernel kernel = {KERNEL("count"), .totals_size = sizeof(uint64_t)};
    const kgen_range range = kgen_upto(count);
    void *values[] = {NULL, &result};
    return kgen_launch_range(&kernel, stream, &range, values);
}

kgen_status read_setting(kgen_stream stream, uint64_t *result)
{
    static const kgen_variant variants[] = {VARIANT(reading_kernel, NULL)};
    static const kgen_argument arguments[] = {{KGEN_ARGUMENT_VALUE, sizeof(kgen_piece), 0, NULL},
                                              {KGEN_ARGUMENT_VALUE, sizeof(void *), 0, NULL}};
    static void *state;
    static const kgen_kernel kernel = {KERNEL("read")};
    static kgen_symbol symbol = {.abi_version = KGEN_ABI_VERSION,
                                 .target = KGEN_TARGET_HIP,
                                 .name = "setting",
                                 .address = &setting,
                                 .size = sizeof setting,
                                 .copy = &setting_on_device};
    const kgen_symbol_use use = {&symbol, false};
    const kgen_range range = kgen_upto(1);
    void *values[] = {NULL, &result};
    const kgen_call call = {&kernel, &range, NULL, values, &use, 1};
    return kgen_launch_with_symbols(&call, stream);
}

kgen_stream new_stream(void)
{
    kgen_stream stream = NULL;
    REQUIRE_OK(kgen_stream_create(&stream));
    return stream;
}

uint64_t *new_results(size_t count)
{
    void *memory = NULL;
    REQUIRE_OK(kgen_malloc(&memory, count * sizeof(uint64_t)));
    return memory;
}

void count_and_check(kgen_stream stream, int64_t count)
{
    uint64_t result = 0;
    CHECK_OK(count_indices(stream, count, &result));
    CHECK_EQUAL(result, count);
}

void crowd_pool(void)
{
    for (int n = 0; n < MANY_STREAMS; n++)
        count_and_check(new_stream(), 1);
}

hipGraphExec_t end_own_capture(hipStream_t stream)
{
    hipGraph_t graph = NULL;
    hipGraphExec_t executable = NULL;
    if (!CHECK_HIP(hipStreamEndCapture(stream, &graph)))
        exit(EXIT_FAILURE);
    CHECK_HIP(hipGraphInstantiateWithFlags(&executable, graph, 0));
    CHECK_HIP(hipGraphDestroy(graph));
    return executable;
}

int main(int argc, char **argv)
{
    static const scenario *const tables[] = {stream_scenarios, capture_scenarios, graph_scenarios,
                                             misuses};
    if (argc != 3 || strlen(argv[1]) != strlen("6.2"))
        return EXIT_FAILURE;
    double_version = 10 * (argv[1][0] - '0') + (argv[1][2] - '0');
    for (size_t n = 0; n < sizeof tables / sizeof(const scenario *); n++) {
        for (const scenario *each = tables[n]; each->name; each++) {
            if (strcmp(each->name, argv[2]) != 0)
                continue;
            each->run();
            if (tables[n] != misuses)
                CHECK_HIP(hipGetLastError());
        }
    }
    return check_finish();
}
