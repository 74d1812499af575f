/* Scenarios in which streams are destroyed, recycled or many, while the runtime holds their events
 * and their scratch. */
#include "scenarios.h"

#include <pthread.h>

enum { ROUNDS = 40, THREADS = 4 };

static void destroy_either_way(kgen_stream stream, int round)
{
    if (round % 2)
        CHECK_HIP(hipStreamDestroy(stream));
    else
        CHECK_OK(kgen_stream_destroy(stream));
}

/* The last stream is gone by the time the exit handlers run. */
static void use_short_lived_streams(void)
{
    uint64_t *result = new_results(1);
    for (int round = 0; round < 4 * ROUNDS; round++) {
        kgen_stream stream = new_stream();
        CHECK_OK(count_indices(stream, 100 + round, result));
        destroy_either_way(stream, round);
        CHECK_EQUAL(*result, 100 + round);
    }
    CHECK(double_live_allocations() < ROUNDS);
}

static void recycle_handles(void)
{
    double_recycles_streams = true;
    use_short_lived_streams();
}

/* With every buffer busy, a launch has to follow the work of a stream that is now capturing. */
static void share_busy_buffers(void)
{
    kgen_stream streams[MANY_STREAMS];
    uint64_t *results = new_results(MANY_STREAMS);
    for (int n = 0; n < MANY_STREAMS; n++) {
        streams[n] = new_stream();
        CHECK_OK(count_indices(streams[n], 1 + n, &results[n]));
        CHECK_OK(count_indices(streams[n], 1 + n, &results[n]));
        CHECK_OK(kgen_graph_begin(streams[n]));
    }
    CHECK(double_live_allocations() < MANY_STREAMS);
    for (int n = MANY_STREAMS - 1; n >= 0; n--) {
        kgen_graph graph = NULL;
        CHECK_OK(kgen_graph_end(streams[n], &graph));
        CHECK_OK(kgen_sync(streams[n]));
        CHECK_EQUAL(results[n], 1 + n);
        CHECK_OK(kgen_graph_destroy(graph));
    }
}

static void time_destroyed_stream(void)
{
    kgen_event start = NULL;
    kgen_event stop = NULL;
    REQUIRE_OK(kgen_event_create(&start));
    REQUIRE_OK(kgen_event_create(&stop));
    uint64_t *result = new_results(1);
    for (int round = 0; round < 2; round++) {
        kgen_stream stream = new_stream();
        CHECK_OK(kgen_event_record(stream, start));
        CHECK_OK(kgen_memset(stream, result, 0, sizeof *result));
        CHECK_OK(kgen_event_record(stream, stop));
        destroy_either_way(stream, round);
        float milliseconds = 0;
        CHECK_OK(kgen_event_elapsed(start, stop, &milliseconds));
        CHECK_EQUAL(milliseconds, 1);
    }
    CHECK_OK(kgen_event_destroy(start));
    CHECK_OK(kgen_event_destroy(stop));
}

/* It ends with work pending on its own stream, which has the same handle in every thread. */
static void *work_on_thread(void *results)
{
    uint64_t *result = results;
    for (int round = 0; round < ROUNDS; round++) {
        kgen_stream stream = new_stream();
        kgen_graph graph = NULL;
        CHECK_OK(count_indices(hipStreamPerThread, 7, &result[0]));
        CHECK_OK(count_indices(stream, 8, &result[1]));
        CHECK_OK(kgen_graph_begin(stream));
        CHECK_OK(count_indices(stream, 9 + round, &result[1]));
        REQUIRE_OK(kgen_graph_end(stream, &graph));
        CHECK_OK(kgen_graph_launch(stream, graph));
        CHECK_OK(kgen_graph_destroy(graph));
        destroy_either_way(stream, round);
        CHECK_EQUAL(result[1], 9 + round);
    }
    CHECK_OK(count_indices(hipStreamPerThread, 77, &result[0]));
    return NULL;
}

static void use_threads(void)
{
    uint64_t *own_result = new_results(1);
    for (int generation = 0; generation < 2; generation++) {
        pthread_t threads[THREADS];
        uint64_t *results[THREADS];
        CHECK_OK(count_indices(hipStreamPerThread, 5, own_result));
        for (int n = 0; n < THREADS; n++) {
            results[n] = new_results(2);
            CHECK_EQUAL(pthread_create(&threads[n], NULL, work_on_thread, results[n]), 0);
        }
        for (int n = 0; n < THREADS; n++) {
            CHECK_EQUAL(pthread_join(threads[n], NULL), 0);
            CHECK_EQUAL(results[n][0], 77);
        }
    }
}

static void *count_on_own_stream(void *result)
{
    CHECK_OK(count_indices(hipStreamPerThread, 2, result));
    return NULL;
}

static void use_per_thread_streams(void)
{
    uint64_t *results = new_results(2);
    CHECK_OK(count_indices(hipStreamPerThread, 1, &results[0]));
    for (int n = 0; n < 2; n++) {
        pthread_t thread;
        CHECK_EQUAL(pthread_create(&thread, NULL, count_on_own_stream, &results[1]), 0);
        CHECK_EQUAL(pthread_join(thread, NULL), 0);
        CHECK_EQUAL(results[1], 2);
    }
}

static void *record_on_own_stream(void *event)
{
    CHECK_OK(kgen_event_record(hipStreamPerThread, event));
    return NULL;
}

/* Afterwards the same event must still bring a stream into a capture. */
static void wait_for_destroyed_stream(void)
{
    kgen_stream waiter = new_stream();
    kgen_event event = NULL;
    REQUIRE_OK(kgen_event_create(&event));
    for (int round = 0; round < 2; round++) {
        kgen_stream stream = new_stream();
        CHECK_OK(kgen_event_record(stream, event));
        destroy_either_way(stream, round);
        CHECK_OK(kgen_event_wait(waiter, event));
    }
    pthread_t thread;
    CHECK_EQUAL(pthread_create(&thread, NULL, record_on_own_stream, event), 0);
    CHECK_EQUAL(pthread_join(thread, NULL), 0);
    CHECK_OK(kgen_event_wait(waiter, event));

    kgen_stream stream = new_stream();
    hipStreamCaptureStatus state = hipStreamCaptureStatusNone;
    CHECK_OK(kgen_graph_begin(stream));
    CHECK_OK(kgen_event_record(stream, event));
    CHECK_OK(kgen_event_wait(waiter, event));
    CHECK_HIP(hipStreamIsCapturing(waiter, &state));
    CHECK_EQUAL(state, hipStreamCaptureStatusActive);
    CHECK_OK(kgen_event_destroy(event));
}

static void count_calls(void)
{
    kgen_stream stream = new_stream();
    uint64_t *result = new_results(1);
    *result = 0;
    CHECK_OK(count_indices(stream, 1, result));
    const long calls = double_calls();
    CHECK_OK(count_indices(stream, 2, result));
    /* Is it capturing, where is the result, and the launch. */
    CHECK_EQUAL(double_calls() - calls, 3);
    CHECK_EQUAL(*result, 0);
}

const scenario stream_scenarios[] = {{"short-lived-streams", use_short_lived_streams},
                                     {"recycled-handles", recycle_handles},
                                     {"busy-buffers", share_busy_buffers},
                                     {"time-destroyed-stream", time_destroyed_stream},
                                     {"await-destroyed-stream", wait_for_destroyed_stream},
                                     {"threads", use_threads},
                                     {"per-thread-streams", use_per_thread_streams},
                                     {"calls", count_calls},
                                     {0}};
