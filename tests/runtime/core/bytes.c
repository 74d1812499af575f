/* Launches with known footprints, for the script to find in the output of KGEN_PROFILE. The
 * recording backend says that each takes two milliseconds. */
#include "arrays.h"

enum { MILLION = 1000000 };

static void set_traffic(int n, int64_t size, double loaded, double stored)
{
    set_array(n, stored > 0 ? KGEN_ARRAY_WRITTEN : 0, (uintptr_t)(n + 1) << 32, -8, size - 9);
    sample.footprints[n].loaded = loaded;
    sample.footprints[n].stored = stored;
}

static void launch_as(const char *name, kgen_kernel *kernel, kgen_stream stream)
{
    const kgen_range range = kgen_upto(MILLION);
    kernel->name = name;
    CHECK_OK(launch_sample(kernel, stream, &range));
    CHECK_EQUAL(sample.evaluations, 1);
}

void test_bytes(void)
{
    kgen_variant variants[] = {plain_variant, plain_variant};
    variants[0].flags = KGEN_VARIANT_DISJOINT;
    kgen_kernel kernel = sample_kernel(1, variants, 2);
    kgen_stream stream = NULL;
    kgen_graph graph = NULL;
    REQUIRE_OK(kgen_device_set(CUDA_DEVICE));
    REQUIRE_OK(kgen_stream_create(&stream));

    set_traffic(0, 4 * MILLION, 4 * MILLION, 4 * MILLION);
    set_traffic(1, 4 * MILLION, 4 * MILLION, 0);
    for (int n = 0; n < 3; n++)
        launch_as("streaming", &kernel, stream);
    REQUIRE_OK(kgen_graph_begin(stream));
    launch_as("streaming", &kernel, stream);
    launch_as("captured", &kernel, stream);
    REQUIRE_OK(kgen_graph_end(stream, &graph));
    CHECK_OK(kgen_graph_destroy(graph));

    /* One launch that is not known spoils the total. */
    launch_as("gathering", &kernel, stream);
    sample.footprints[1].possible.high = INT64_MAX;
    launch_as("gathering", &kernel, stream);

    set_traffic(0, 8 * MILLION, 0, 4 * MILLION);
    set_traffic(1, MILLION, 9 * MILLION, 0);
    launch_as("rereading", &kernel, stream);

    sample.address[1] = 0;
    sample.footprints[1].certain = (kgen_interval){0, -1};
    launch_as("optional", &kernel, stream);

    kernel.touches_other_memory = true;
    launch_as("global", &kernel, stream);
}
