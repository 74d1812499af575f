/* KGEN_DEBUG=1, which the script sets: accesses against a made-up address space, on a device that
 * reaches ordinary host memory and on one that does not. */
#include "arrays.h"

enum {
    ALONE = 1 << 20,
    LEFT = 2 << 20,
    RIGHT = LEFT + 4000,
    MAPPED = 3 << 20, /* two adjacent mappings, a gap, and a third */
    UNLISTED = 4 << 20,
    HOST = HOST_BEGIN + 4096,
    REGISTERED = HOST_BEGIN + (1 << 20)
};

static const kgen_allocation address_space[] = {
    {ALONE, 4000, false},        {LEFT, 4000, false},
    {RIGHT, 2000, false},        {MAPPED, 4096, true},
    {MAPPED + 4096, 4096, true}, {MAPPED + 16384, 4096, true},
    {REGISTERED, 4096, true},    {0}};

static const struct {
    uintptr_t pointer;
    int64_t low, high;
    const char *refusal; /* NULL if the launch is valid */
    bool is_valid_if_host_is_reached;
} cases[] = {{ALONE, 0, 3999, NULL, false},
             {ALONE + 4000, -4000, -1, NULL, false},
             {ALONE - 4, 4, 4003, NULL, false},
             {RIGHT - 4, 4, 2003, NULL, false},
             {HOST, ALONE - HOST, ALONE - HOST + 3999, NULL, false},
             {MAPPED, 0, 8191, NULL, false},
             {MAPPED, 0, 16384, NULL, false},
             {UNLISTED, 0, 3999, NULL, false},
             {REGISTERED - 4, 4, 4099, NULL, false},
             {0, 0, -1, NULL, false},
             {ALONE, 0, INT64_MAX, NULL, false},
             {0, 0, 3999, "sample: 'view.data' is NULL, but the launch accesses it; pass", false},
             {0, INT64_MIN, INT64_MAX, "is NULL", false},
             {ALONE, 0, 4000,
              "sample: 'view.data' is accessed past the end of its allocation: the launch needs "
              "4001 bytes, but the allocation has 4000; shorten",
              false},
             {ALONE + 400, 0, 3999, "needs 4400 bytes, but the allocation has 4000;", false},
             {ALONE, 0, INT64_MAX - 1, "needs 9223372036854775807 bytes", false},
             {LEFT, 0, 4003, "needs 4004 bytes, but the allocation has 4000;", false},
             {RIGHT - 4, 4, 2007, "needs 2004 bytes, but the allocation has 2000;", false},
             {ALONE, -4, 3995,
              "sample: 'view.data' is accessed before the start of its allocation: the launch "
              "needs bytes -4 to 3995, but the allocation has 4000 bytes",
              false},
             {ALONE, -4, 4003, "bytes -4 to 4003", false},
             {ALONE, INT64_MIN + 1, INT64_MAX - 1, "before the start", false},
             {RIGHT, -4, 1995, "bytes -4 to 1995, but the allocation has 2000 bytes", false},
             {MAPPED + 4096, 0, 4096, "needs 4097 bytes, but the allocation has 4096;", false},
             {REGISTERED, -8, 7, "bytes -8 to 7", true},
             {REGISTERED, 0, 4096, "needs 4097 bytes, but the allocation has 4096;", true},
             {HOST, 0, 3999,
              "sample: 'view.data' is ordinary host memory, which this device cannot reach, and "
              "the launch needs 4000 bytes of it; allocate it with kgen_malloc",
              true}};

static void check_cases(kgen_stream stream, bool reaches_host)
{
    const kgen_range range = kgen_upto(1000);
    const kgen_kernel kernel = sample_kernel(1, &plain_variant, 1);
    set_array(0, KGEN_ARRAY_WRITTEN, LEFT, 0, 3999);
    set_array(2, 0, LEFT, 0, 3999);
    for (size_t n = 0; n < sizeof cases / sizeof *cases; n++) {
        const bool is_valid =
            !cases[n].refusal || (reaches_host && cases[n].is_valid_if_host_is_reached);
        const long launches = recorder.launches;
        set_array(1, 0, cases[n].pointer, cases[n].low, cases[n].high);
        const kgen_status status = launch_sample(&kernel, stream, &range);
        CHECK_THAT(status == (is_valid ? KGEN_OK : KGEN_ERROR_ARGUMENT), "case %zu", n);
        CHECK_EQUAL(recorder.launches - launches, is_valid);
        if (!is_valid)
            CHECK_CONTAINS(kgen_last_error(), cases[n].refusal);
    }
}

/* Under capture, those bytes may belong to an allocation that the graph will make. */
static void miss_the_allocation(kgen_stream stream, bool capturing)
{
    const kgen_range range = kgen_upto(1);
    const kgen_kernel kernel = sample_kernel(1, &plain_variant, 1);
    const kgen_status expected = capturing ? KGEN_OK : KGEN_ERROR_ARGUMENT;
    set_array(0, 0, ALONE, 4000, 4003);
    if (CHECK_STATUS(launch_sample(&kernel, stream, &range), expected) && !capturing)
        CHECK_CONTAINS(kgen_last_error(), "needs 4004 bytes, but the allocation has 4000;");
    set_array(0, 0, ALONE, -8, -1);
    if (CHECK_STATUS(launch_sample(&kernel, stream, &range), expected) && !capturing)
        CHECK_CONTAINS(kgen_last_error(), "bytes -8 to -1");
}

static void allow_what_may_not_happen(void)
{
    kgen_kernel kernel = sample_kernel(1, &plain_variant, 1);
    kgen_range range = kgen_upto(2000);
    set_array(0, 0, ALONE, 0, 3999);
    sample.footprints[0].possible.high = 7999;
    sample.footprints[1].possible = (kgen_interval){0, 7999};
    CHECK_OK(launch_sample(&kernel, NULL, &range));

    /* A reduction is launched even on an empty range. */
    kernel.totals_size = sizeof(uint64_t);
    range = kgen_upto(0);
    set_array(0, 0, 0, 0, 3999);
    CHECK_OK(launch_sample(&kernel, NULL, &range));
    CHECK_EQUAL(sample.evaluations, 0);
}

void test_bounds(void)
{
    recorder.address_space = address_space;
    for (int device = CUDA_DEVICE; device <= HIP_DEVICE; device++) {
        kgen_stream stream = NULL;
        kgen_graph graph = NULL;
        REQUIRE_OK(kgen_device_set(device));
        REQUIRE_OK(kgen_stream_create(&stream));
        check_cases(stream, device == HIP_DEVICE);
        miss_the_allocation(stream, false);
        REQUIRE_OK(kgen_graph_begin(stream));
        miss_the_allocation(stream, true);
        check_cases(stream, device == HIP_DEVICE);
        REQUIRE_OK(kgen_graph_end(stream, &graph));
        CHECK_OK(kgen_graph_destroy(graph));
    }
    allow_what_may_not_happen();
}
