/* Scenarios in which a capture is under way, and nothing that the runtime does may fail or
 * invalidate it. */
#include "scenarios.h"

#include <pthread.h>

static const hipStreamCaptureMode modes[] = {
    hipStreamCaptureModeGlobal, hipStreamCaptureModeThreadLocal, hipStreamCaptureModeRelaxed};
enum { MODES = sizeof modes / sizeof *modes };

/* For the work beside a capture, allocated before it begins. */
static uint64_t *other_results;

static void capture_after_warm_up(void)
{
    kgen_stream stream = new_stream();
    uint64_t *result = new_results(1);
    kgen_graph graph = NULL;
    CHECK_OK(count_indices(stream, 10, result));
    CHECK_OK(kgen_graph_begin(stream));
    CHECK_OK(count_indices(stream, 20, result));
    REQUIRE_OK(kgen_graph_end(stream, &graph));
    CHECK_OK(kgen_graph_launch(stream, graph));
    CHECK_OK(kgen_sync(stream));
    CHECK_EQUAL(*result, 20);
    CHECK_OK(kgen_graph_destroy(graph));
}

static void warm_up(void)
{
    capture_after_warm_up();
    crowd_pool();
    capture_after_warm_up();
}

/* Captures a reduction in each mode, and calls `meanwhile` with a stream that does not capture. */
static void capture_in_each_mode(void (*meanwhile)(kgen_stream other))
{
    uint64_t *result = new_results(1);
    other_results = new_results(2);
    for (int n = 0; n < MODES; n++) {
        kgen_stream stream = new_stream();
        kgen_stream other = new_stream();
        CHECK_HIP(hipStreamBeginCapture(stream, modes[n]));
        CHECK_OK(count_indices(stream, 1 + n, result));
        if (meanwhile)
            meanwhile(other);
        hipGraphExec_t executable = end_own_capture(stream);
        CHECK_HIP(hipGraphLaunch(executable, stream));
        CHECK_OK(kgen_sync(stream));
        CHECK_EQUAL(*result, 1 + n);
        CHECK_HIP(hipGraphExecDestroy(executable));
    }
}

static void capture_first_reduction(void)
{
    capture_in_each_mode(NULL);
}

static void *wait_and_allocate(void *other)
{
    uint64_t *memory = new_results(1);
    const uint64_t value = 42;
    count_and_check(other, 33);
    CHECK_OK(kgen_copy(other, memory, &value, sizeof value));
    CHECK_EQUAL(*memory, 42);
    CHECK_OK(kgen_memset(other, memory, 0, sizeof value));
    CHECK_OK(kgen_sync(other));
    CHECK_EQUAL(*memory, 0);
    CHECK_OK(kgen_free(memory));
    return NULL;
}

static void wait_on_two_threads(kgen_stream other)
{
    pthread_t thread;
    wait_and_allocate(other);
    CHECK_EQUAL(pthread_create(&thread, NULL, wait_and_allocate, other), 0);
    CHECK_EQUAL(pthread_join(thread, NULL), 0);
}

static void wait_beside_capture(void)
{
    capture_in_each_mode(wait_on_two_threads);
}

/* The second launch has to wait for the first, whose stream the runtime cannot count on. */
static void change_setting(kgen_stream other)
{
    uint64_t *results = other_results;
    CHECK_OK(read_setting(new_stream(), &results[0]));
    setting++;
    CHECK_OK(read_setting(other, &results[1]));
    CHECK_OK(kgen_sync(other));
    CHECK_EQUAL(results[0], setting - 1);
    CHECK_EQUAL(results[1], setting);
}

static void send_symbol_beside_capture(void)
{
    capture_in_each_mode(change_setting);
}

static void replay_and_destroy(kgen_stream other)
{
    kgen_graph graph = NULL;
    uint64_t *result = other_results;
    CHECK_OK(kgen_graph_begin(other));
    CHECK_OK(count_indices(other, 5, result));
    REQUIRE_OK(kgen_graph_end(other, &graph));
    CHECK_OK(kgen_graph_launch(other, graph));
    CHECK_OK(kgen_graph_destroy(graph));
    CHECK_OK(kgen_sync(other));
    CHECK_EQUAL(*result, 5);
}

static void destroy_graph_beside_capture(void)
{
    capture_in_each_mode(replay_and_destroy);
}

static void use_events_from_before(void)
{
    kgen_stream stream = new_stream();
    kgen_stream other = new_stream();
    uint64_t *results = new_results(2);
    kgen_event events[3];
    for (int n = 0; n < 3; n++) {
        REQUIRE_OK(kgen_event_create(&events[n]));
        CHECK_OK(kgen_memset(stream, results, n, sizeof *results));
        CHECK_OK(kgen_event_record(stream, events[n]));
    }
    kgen_graph graph = NULL;
    float milliseconds = 0;
    CHECK_OK(kgen_graph_begin(stream));
    CHECK_OK(kgen_event_elapsed(events[0], events[1], &milliseconds));
    CHECK_EQUAL(milliseconds, 1);
    CHECK_OK(kgen_event_wait(other, events[2]));
    CHECK_OK(kgen_copy(other, &results[1], &results[0], sizeof *results));
    CHECK_OK(kgen_sync(other));
    CHECK_EQUAL(results[1], 0x0202020202020202);
    CHECK_OK(kgen_graph_end(stream, &graph));
    CHECK_OK(kgen_graph_destroy(graph));
}

static void exit_while_capturing(void)
{
    kgen_stream stream = new_stream();
    CHECK_OK(count_indices(stream, 10, new_results(1)));
    CHECK_HIP(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
}

const scenario capture_scenarios[] = {{"warm-up", warm_up},
                                      {"first-reduction", capture_first_reduction},
                                      {"waits", wait_beside_capture},
                                      {"symbols", send_symbol_beside_capture},
                                      {"other-graph", destroy_graph_beside_capture},
                                      {"earlier-events", use_events_from_before},
                                      {"exit-while-capturing", exit_while_capturing},
                                      {0}};
