/* Reductions: who may use a scratch buffer when, where results go, and that the pool is bounded.
 * The recorder fails any launch whose scratch is too small, dirty, or possibly still in use. */
#include "recorder.h"

enum { STREAMS = 100 };

static uint64_t *device_results(void)
{
    void *memory = NULL;
    REQUIRE_OK(kgen_malloc(&memory, 2 * sizeof(uint64_t)));
    return memory;
}

static kgen_stream new_stream(void)
{
    kgen_stream stream = NULL;
    REQUIRE_OK(kgen_stream_create(&stream));
    return stream;
}

static void reduce_and_check(const kgen_kernel *kernel, kgen_stream stream, int64_t count,
                             uint64_t *first, uint64_t *second)
{
    *first = *second = 0;
    CHECK_OK(reduce_upto(kernel, stream, count, first, second));
    CHECK_EQUAL(*first, count + 1);
    CHECK_EQUAL(*second, count + 2);
}

static void deliver_every_mix(const kgen_kernel *kernel, uint64_t *on_device)
{
    uint64_t ordinary[2];
    for (int device = 0; device < DEVICE_COUNT; device++) {
        REQUIRE_OK(kgen_device_set(device));
        for (int mix = 0; mix < 4; mix++) {
            uint64_t *first = mix & 1 ? &ordinary[0] : &on_device[0];
            uint64_t *second = mix & 2 ? &ordinary[1] : &on_device[1];
            reduce_and_check(kernel, NULL, 5000, first, second);
            reduce_and_check(kernel, NULL, 0, first, second);
            CHECK_EQUAL(kgen_volume(recorder.grid), 1);
        }
    }
    const long launches = recorder.launches;
    reduce_and_check(kernel, NULL, 256 * 65536 * 3, ordinary, on_device);
    CHECK_EQUAL(recorder.launches - launches, 3);
    CHECK_STATUS(reduce_upto(kernel, NULL, 1, ordinary, NULL), KGEN_ERROR_ARGUMENT);
    CHECK_CONTAINS(kgen_last_error(), "total: 'peak' is NULL");
}

static kgen_graph capture_two(const kgen_kernel *kernel, kgen_stream stream, uint64_t *results)
{
    kgen_graph graph = NULL;
    uint64_t ordinary = 0;
    REQUIRE_OK(kgen_graph_begin(stream));
    CHECK_OK(reduce_upto(kernel, stream, 1000, results, results + 1));
    CHECK_STATUS(reduce_upto(kernel, stream, 1000, results, &ordinary), KGEN_ERROR_ARGUMENT);
    CHECK_OK(reduce_upto(kernel, stream, 2000, results, results + 1));
    REQUIRE_OK(kgen_graph_end(stream, &graph));
    return graph;
}

static void mix_streams_and_graphs(const kgen_kernel *kernel, uint64_t *results)
{
    kgen_stream streams[STREAMS];
    kgen_graph graphs[4] = {0};
    for (int n = 0; n < STREAMS; n++)
        streams[n] = new_stream();
    uint64_t seed = 7;
    for (int round = 0; round < 20000; round++) {
        kgen_stream stream = streams[random_between(&seed, 0, STREAMS - 1)];
        const int64_t action = random_between(&seed, 0, 99);
        if (action < 4) {
            CHECK_OK(kgen_graph_destroy(graphs[action]));
            graphs[action] = capture_two(kernel, stream, results);
        } else if (action < 10) {
            CHECK_OK(kgen_sync(stream));
        } else {
            reduce_and_check(kernel, action < 30 ? recorder_alias(stream) : stream,
                             INT64_C(1) << random_between(&seed, 0, 19), results, results + 1);
        }
    }
    CHECK_THAT(recorder.live_allocations < 200, "%ld buffers", recorder.live_allocations);
    for (int n = 0; n < 4; n++)
        CHECK_OK(kgen_graph_destroy(graphs[n]));
    for (int n = 0; n < STREAMS; n++)
        CHECK_OK(kgen_stream_destroy(streams[n]));
}

static void reduce_on_new_streams(const kgen_kernel *kernel, uint64_t *results)
{
    CHECK_OK(kgen_device_sync());
    const long allocations = recorder.live_allocations;
    for (int n = 0; n < STREAMS; n++) {
        kgen_stream stream = new_stream();
        reduce_and_check(kernel, stream, 1000, results, results + 1);
        const long calls = recorder.calls;
        reduce_and_check(kernel, stream, 1000, results, results + 1);
        /* Is it capturing, where are two results, which stream is it, and the launch. */
        CHECK_EQUAL(recorder.calls - calls, recorder.has_no_stream_ids ? 7 : 5);
        CHECK_OK(kgen_sync(stream));
        CHECK_OK(kgen_stream_destroy(stream));
    }
    CHECK_EQUAL(recorder.live_allocations, allocations);
}

void test_scratch(void)
{
    const kgen_kernel kernel = test_reduction(&plain_variant);
    uint64_t *results = device_results();
    deliver_every_mix(&kernel, results);
    mix_streams_and_graphs(&kernel, results);
    reduce_on_new_streams(&kernel, results);
}

void test_scratch_without_ids(void)
{
    recorder.has_no_stream_ids = true;
    test_scratch();
}

/* Fails each call of a reduction in turn, until there are none left to fail. A reduction of a new
 * size needs a new buffer, and one after a failure must be right. */
static void fail_each_step(kgen_stream stream, bool capturing, uint32_t totals_size)
{
    uint64_t *results = device_results();
    uint64_t ordinary = 0;
    kgen_kernel kernel;
    long step = 0;
    for (kgen_status status = KGEN_ERROR_BACKEND; status != KGEN_OK;) {
        kernel = test_reduction(&striding_variant);
        kernel.totals_size = totals_size;
        kgen_graph graph = NULL;
        if (capturing)
            REQUIRE_OK(kgen_graph_begin(stream));
        recorder.fail_in = ++step;
        status = reduce_upto(&kernel, stream, INT64_C(1) << 32, results,
                             capturing ? results + 1 : &ordinary);
        recorder.fail_in = 0;
        if (status != KGEN_OK)
            CHECK_CONTAINS(kgen_last_error(),
                           status == KGEN_ERROR_BACKEND ? "injected" : "cannot allocate");
        if (capturing)
            REQUIRE_OK(kgen_graph_end(stream, &graph));
        CHECK_OK(kgen_graph_destroy(graph));
    }
    CHECK(step > 8);
    reduce_and_check(&kernel, stream, 77, results, &ordinary);
    CHECK_OK(kgen_free(results));
}

void test_failures(void)
{
    fail_each_step(new_stream(), false, 16);
    fail_each_step(new_stream(), true, 4096);
    recorder.has_no_stream_ids = true;
    fail_each_step(new_stream(), false, 16384);
    CHECK_THAT(recorder.live_allocations <= 8, "%ld buffers", recorder.live_allocations);
}

void test_endurance(void)
{
    const kgen_kernel plain = test_kernel(1, &plain_variant, 1);
    const kgen_kernel total = test_reduction(&striding_variant);
    uint64_t *results = device_results();
    uint64_t ordinary = 0;
    kgen_stream streams[] = {NULL, new_stream(), new_stream()};
    for (int n = 0; n < 1000000; n++) {
        recorder.has_no_stream_ids = n >= 500000;
        CHECK_OK(launch_upto(&plain, streams[n % 3], 100));
        CHECK_OK(
            reduce_upto(&total, streams[n % 3], n, results, n % 100 ? results + 1 : &ordinary));
    }
    CHECK_THAT(recorder.live_allocations < 32 && recorder.live_events < 16,
               "%ld buffers and %ld events", recorder.live_allocations, recorder.live_events);
}
