/* Scenarios about a graph's scratch: nobody else gets it while a replay can use it, and it comes
 * back afterwards. The double ends the program if two pending launches share a buffer. */
#include "scenarios.h"

enum { ROUNDS = 30, FEW_ALLOCATIONS = 10 };

static hipGraphExec_t capture_own(kgen_stream stream, int64_t count, uint64_t *result)
{
    CHECK_HIP(hipStreamBeginCapture(stream, hipStreamCaptureModeRelaxed));
    CHECK_OK(count_indices(stream, count, result));
    return end_own_capture(stream);
}

static kgen_graph capture(kgen_stream stream, int64_t count, uint64_t *result)
{
    kgen_graph graph = NULL;
    CHECK_OK(kgen_graph_begin(stream));
    CHECK_OK(count_indices(stream, count, result));
    REQUIRE_OK(kgen_graph_end(stream, &graph));
    return graph;
}

static void take_any_free_scratch(void)
{
    kgen_stream stream = new_stream();
    uint64_t *result = new_results(1);
    count_and_check(new_stream(), 3);
    kgen_graph graph = capture(stream, 4, result);
    count_and_check(new_stream(), 5);
    CHECK_OK(kgen_graph_launch(stream, graph));
    CHECK_OK(kgen_sync(stream));
    CHECK_EQUAL(*result, 4);
    CHECK_OK(kgen_graph_destroy(graph));
}

static void keep_only_executable(void)
{
    kgen_stream stream = new_stream();
    uint64_t *result = new_results(1);
    hipGraphExec_t executable = capture_own(stream, 10, result);
    for (int n = 0; n < 2; n++) {
        CHECK_HIP(hipGraphLaunch(executable, stream));
        take_any_free_scratch();
    }
    CHECK_OK(kgen_sync(stream));
    CHECK_EQUAL(*result, 10);
    CHECK_HIP(hipGraphExecDestroy(executable));
}

static void destroy_own_during_replay(void)
{
    kgen_stream stream = new_stream();
    uint64_t *result = new_results(1);
    kgen_event earlier = NULL;
    REQUIRE_OK(kgen_event_create(&earlier));
    CHECK_OK(kgen_event_record(stream, earlier));
    hipGraphExec_t executable = capture_own(stream, 10, result);
    CHECK_HIP(hipGraphLaunch(executable, stream));
    CHECK_HIP(hipGraphExecDestroy(executable));
    CHECK_HIP(hipEventSynchronize(earlier));
    take_any_free_scratch();
    CHECK_OK(kgen_sync(stream));
    CHECK_EQUAL(*result, 10);
}

static void destroy_during_replay(void)
{
    for (int device = 0; device < DOUBLE_DEVICES; device++) {
        kgen_stream stream = new_stream();
        uint64_t *result = new_results(1);
        kgen_graph graph = capture(stream, 10, result);
        int current = 0;
        CHECK_OK(kgen_graph_launch(stream, graph));
        CHECK_OK(kgen_device_set(device));
        CHECK_OK(kgen_graph_destroy(graph));
        CHECK_OK(kgen_device_get(&current));
        CHECK_EQUAL(current, device);
        CHECK_OK(kgen_device_set(0));
        take_any_free_scratch();
        CHECK_OK(kgen_sync(stream));
        CHECK_EQUAL(*result, 10);
    }
}

static kgen_graph capture_on_joined_stream(kgen_stream stream, kgen_stream joined, kgen_event event,
                                           uint64_t *result)
{
    kgen_graph graph = NULL;
    CHECK_OK(kgen_graph_begin(stream));
    CHECK_OK(kgen_event_record(stream, event));
    CHECK_OK(kgen_event_wait(joined, event));
    CHECK_OK(count_indices(joined, 6, result));
    CHECK_OK(kgen_event_record(joined, event));
    CHECK_OK(kgen_event_wait(stream, event));
    REQUIRE_OK(kgen_graph_end(stream, &graph));
    return graph;
}

static void return_scratch(void)
{
    kgen_stream stream = new_stream();
    kgen_stream joined = new_stream();
    uint64_t *result = new_results(1);
    kgen_event event = NULL;
    REQUIRE_OK(kgen_event_create(&event));
    CHECK_OK(kgen_event_record(stream, event));
    for (int round = 0; round < ROUNDS; round++) {
        *result = 0;
        kgen_graph graph = round % 2 ? capture(stream, 6, result)
                                     : capture_on_joined_stream(stream, joined, event, result);
        CHECK_OK(kgen_sync(joined));
        CHECK_EQUAL(*result, 0);
        CHECK_OK(kgen_graph_launch(stream, graph));
        CHECK_OK(kgen_graph_destroy(graph));
        CHECK_OK(kgen_sync(stream));
        CHECK_EQUAL(*result, 6);
    }
    CHECK(double_live_allocations() < FEW_ALLOCATIONS);
}

static void update_executable(void)
{
    kgen_stream stream = new_stream();
    uint64_t *result = new_results(1);
    hipGraphExec_t executable = capture_own(stream, 10, result);
    hipGraph_t newer = NULL;
    CHECK_HIP(hipStreamBeginCapture(stream, hipStreamCaptureModeRelaxed));
    CHECK_OK(count_indices(stream, 11, result));
    CHECK_HIP(hipStreamEndCapture(stream, &newer));
    CHECK_HIP(hipGraphExecUpdate(executable, newer, NULL, NULL));
    CHECK_HIP(hipGraphDestroy(newer));
    for (int n = 0; n < 2; n++) {
        CHECK_HIP(hipGraphLaunch(executable, stream));
        take_any_free_scratch();
    }
    CHECK_OK(kgen_sync(stream));
    CHECK_EQUAL(*result, 11);
    CHECK_HIP(hipGraphExecDestroy(executable));
}

const scenario graph_scenarios[] = {
    {"only-executable", keep_only_executable}, {"own-replay-pending", destroy_own_during_replay},
    {"replay-pending", destroy_during_replay}, {"scratch-returns", return_scratch},
    {"updated-executable", update_executable}, {0}};
