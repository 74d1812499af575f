/* Eight host threads, on two devices, race through first launches, opt-ins, reductions, graphs and
 * errors. Pairs of them share a stream. */
#include "recorder.h"

#include <pthread.h>

enum { THREADS = 8, ROUNDS = 500 };

static kgen_kernel plain, total, team;
static kgen_stream shared_streams[THREADS / 2];
static pthread_barrier_t ready;

static void capture_a_reduction(kgen_stream stream, uint64_t *results)
{
    kgen_graph graph = NULL;
    REQUIRE_OK(kgen_graph_begin(stream));
    CHECK_OK(reduce_upto(&total, stream, 100, results, results + 1));
    REQUIRE_OK(kgen_graph_end(stream, &graph));
    CHECK_OK(kgen_graph_launch(stream, graph));
    CHECK_OK(kgen_graph_destroy(graph));
}

static void *work(void *context)
{
    const int id = *(int *)context;
    kgen_stream shared = shared_streams[id / 2];
    kgen_stream own = NULL;
    void *memory = NULL;
    char own_error[32];
    snprintf(own_error, sizeof own_error, "no device %d", 100 + id);
    pthread_barrier_wait(&ready);
    REQUIRE_OK(kgen_device_set(id / 2 % 2));
    REQUIRE_OK(kgen_stream_create(&own));
    REQUIRE_OK(kgen_malloc(&memory, 2 * sizeof(uint64_t)));
    uint64_t *results = memory;
    for (int round = 0; round < ROUNDS; round++) {
        const int64_t count = 2000 + id * ROUNDS + round;
        uint64_t ordinary = 0;
        CHECK_STATUS(kgen_device_set(100 + id), KGEN_ERROR_ARGUMENT);
        CHECK_OK(
            launch_team(&team, kgen_shared(kgen_blocks(1, 1, 1), id % 2 ? 50 << 10 : 90 << 10)));
        CHECK_OK(launch_upto(&plain, shared, count));
        CHECK_OK(reduce_upto(&total, round % 2 ? shared : own, count, results, &ordinary));
        CHECK(results[0] == (uint64_t)count + 1 && ordinary == (uint64_t)count + 2);
        if (round % 10 == 0)
            capture_a_reduction(own, results);
        CHECK_CONTAINS(kgen_last_error(), own_error);
    }
    CHECK_OK(kgen_stream_destroy(own));
    CHECK_OK(kgen_free(memory));
    return NULL;
}

void test_threads(void)
{
    static kgen_variant tunable[2];
    tunable[0] = plain_variant;
    tunable[0].candidate = "plain";
    tunable[1] = striding_variant;
    plain = test_kernel(1, tunable, 2);
    total = test_reduction(&plain_variant);
    team = test_kernel(0, &plain_variant, 1);
    team.name = "team";
    for (int n = 0; n < THREADS / 2; n++)
        REQUIRE_OK(kgen_backend_stream_create(&shared_streams[n]));
    pthread_t threads[THREADS];
    int ids[THREADS];
    pthread_barrier_init(&ready, NULL, THREADS);
    for (int n = 0; n < THREADS; n++) {
        ids[n] = n;
        CHECK_EQUAL(pthread_create(&threads[n], NULL, work, &ids[n]), 0);
    }
    for (int n = 0; n < THREADS; n++)
        pthread_join(threads[n], NULL);
}
