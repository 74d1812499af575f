/* Generated kernels through the runtime, with the same expectations on every backend.
 * The argument names one of the groups in main. */
#include "check.h"
#include "kernels.kgen.h"

#include <limits.h>
#include <malloc.h>
#include <pthread.h>

enum { COUNT = 600000, THREADS = 8 };

typedef struct totals {
    long long sum;
    int largest;
} totals;

static int *numbers(int value)
{
    void *memory = NULL;
    REQUIRE_OK(kgen_malloc(&memory, COUNT * sizeof(int)));
    REQUIRE_OK(kgen_memset(NULL, memory, 0, COUNT * sizeof(int)));
    REQUIRE_OK(add_launch(NULL, kgen_upto(COUNT), value, memory));
    REQUIRE_OK(kgen_sync(NULL));
    return memory;
}

static bool is_all(const int *x, long count, int value)
{
    static int copy[COUNT];
    REQUIRE_OK(kgen_copy(NULL, copy, x, sizeof copy));
    return copy[0] == value && memcmp(copy, copy + 1, (size_t)(count - 1) * sizeof *copy) == 0;
}

static totals fetch(kgen_stream stream, const totals *from)
{
    totals found = {0};
    REQUIRE_OK(kgen_copy(stream, &found.sum, &from->sum, sizeof found.sum));
    REQUIRE_OK(kgen_copy(stream, &found.largest, &from->largest, sizeof found.largest));
    return found;
}

static void test_ranges(void)
{
    int *cells = numbers(0);
    CHECK_OK(visit_launch(NULL, kgen_upto(COUNT / 2), kgen_upto(2), 2, cells));
    CHECK_OK(visit_launch(NULL, kgen_upto(1), kgen_upto(0), 0, NULL));
    CHECK_OK(add_launch(NULL, kgen_span(5, 4), 1, NULL));
    CHECK(is_all(cells, COUNT, 1));

    long long sum = 0;
    const int64_t past_int = (int64_t)INT_MAX + 1;
    CHECK_STATUS(weigh_launch(NULL, kgen_span(past_int - 5, past_int + 5), cells, &sum),
                 KGEN_ERROR_RANGE);
    CHECK_OK(kgen_free(cells));
}

static void check_tally(int64_t begin, uint64_t length)
{
    unsigned long long count = 0;
    unsigned long long sum = 0;
    const kgen_range range = kgen_span(begin, (int64_t)((uint64_t)begin + length));
    CHECK_OK(tally_launch(NULL, range, &count, &sum));
    CHECK_EQUAL(count, length);
    CHECK_EQUAL(sum, (uint64_t)begin * length + length / 2 * (length - 1));
}

static void test_results(void)
{
    int *x = numbers(-3);
    totals ordinary = {0};
    void *memory[] = {&ordinary, NULL, NULL, NULL};
    REQUIRE_OK(kgen_malloc(&memory[1], sizeof(totals)));
    REQUIRE_OK(kgen_malloc_host(&memory[2], sizeof(totals)));
    REQUIRE_OK(kgen_malloc_managed(&memory[3], sizeof(totals)));
    for (int mix = 0; mix < 16; mix++) {
        totals *first = memory[mix % 4];
        totals *second = memory[mix / 4];
        const long count = mix % 3 == 1 ? 0 : COUNT - mix;
        CHECK_OK(survey_launch(NULL, kgen_upto(count), x, &first->sum, &second->largest));
        CHECK_EQUAL(first == &ordinary ? ordinary.sum : fetch(NULL, first).sum, -3 * count);
        CHECK_EQUAL(second == &ordinary ? ordinary.largest : fetch(NULL, second).largest,
                    count ? -3 : INT_MIN);
    }
    CHECK_OK(kgen_free(memory[1]));
    CHECK_OK(kgen_free_host(memory[2]));
    CHECK_OK(kgen_free(memory[3]));
    CHECK_OK(kgen_free(x));
    check_tally(INT64_MIN, 1000);
    check_tally(INT64_MAX - 1000, 1000);
    check_tally(INT_MAX - 500, 1000);
}

static void test_repeatability(void)
{
    double first = 0;
    CHECK_OK(mix_launch(NULL, kgen_upto(1000000), &first));
    CHECK(first != 0);
    for (int run = 1; run < 100; run++) {
        double again = 0;
        CHECK_OK(mix_launch(NULL, kgen_upto(1000000), &again));
        CHECK_NEAR(again, first, 0);
    }
}

static void test_symbols(void)
{
    const int weights[] = {1, 2, 3, 4, 5};
    int copy[4] = {0};
    CHECK_STATUS(weights_upload(NULL, weights, sizeof weights), KGEN_ERROR_ARGUMENT);
    CHECK_CONTAINS(kgen_last_error(), "weights: cannot copy 20 bytes: the variable has 16");
    CHECK_OK(weights_upload(NULL, weights, sizeof copy));
    CHECK_OK(weights_download(NULL, copy, sizeof copy));
    CHECK(memcmp(copy, weights, sizeof copy) == 0);
}

static kgen_status relay_through(size_t bytes, int *x)
{
    return relay_launch(NULL, kgen_shared(kgen_blocks(1, 1, 1), bytes), (int)(bytes / 4), x);
}

static void test_teams(void)
{
    kgen_device_info device;
    kgen_kernel_info kernel;
    REQUIRE_OK(kgen_device_query(&device));
    REQUIRE_OK(kgen_kernel_query(&relay_kgen_info, &kernel));
    CHECK(strcmp(kernel.name, "relay") == 0 && kernel.max_threads == 256 && !kernel.min_blocks);
    CHECK(kernel.blocks_per_multiprocessor > 0 && kernel.occupancy > 0 && kernel.occupancy <= 1);
    CHECK(strcmp(device.backend, "cpu") == 0 || (kernel.shared_bytes >= 1024 && kernel.registers));

    const size_t most = device.max_shared_bytes - kernel.shared_bytes;
    int *x = numbers(0);
    const kgen_grid one = kgen_shared(kgen_blocks(1, 1, 1), 4);
    CHECK_STATUS(relay_launch(NULL, kgen_threads(one, 257, 1, 1), 1, x), KGEN_ERROR_SHAPE);
    CHECK_STATUS(relay_launch(NULL, kgen_threads(one, 32, 16, 1), 1, x), KGEN_ERROR_SHAPE);
    CHECK_STATUS(relay_launch(NULL, kgen_blocks(1, 1, -1), 1, x), KGEN_ERROR_SHAPE);
    CHECK_STATUS(relay_through(most + 1, x), KGEN_ERROR_SHARED_MEMORY);
    CHECK_OK(relay_launch(NULL, kgen_blocks(0, 1, 1), 1, x));
    CHECK(is_all(x, COUNT, 0));
    CHECK_OK(relay_through(48 << 10, x));
    CHECK_OK(relay_through(most, x));
    CHECK(is_all(x, 256, 1));
    CHECK_OK(kgen_free(x));
}

/* The graph adds 2 to x and weighs it; the arguments it was given are gone by the replay. */
static kgen_graph capture_step(kgen_stream stream, int *x, long long *sum)
{
    kgen_graph graph = NULL;
    totals ordinary;
    REQUIRE_OK(kgen_graph_begin(stream));
    CHECK_OK(add_launch(stream, kgen_upto(1000), 2, x));
    CHECK_STATUS(survey_launch(stream, kgen_upto(1), x, sum, &ordinary.largest),
                 KGEN_ERROR_ARGUMENT);
    CHECK_OK(weigh_launch(stream, kgen_upto(1000), x, sum));
    REQUIRE_OK(kgen_graph_end(stream, &graph));
    return graph;
}

static void test_graphs(void)
{
    kgen_stream stream = NULL;
    void *memory = NULL;
    int *x = numbers(0);
    REQUIRE_OK(kgen_stream_create(&stream));
    REQUIRE_OK(kgen_malloc_host(&memory, sizeof(long long)));
    long long *sum = memory;
    *sum = -1;
    kgen_graph graph = capture_step(stream, x, sum);
    CHECK(is_all(x, COUNT, 0) && *sum == -1);
    for (int step = 1; step <= 3; step++) {
        CHECK_OK(kgen_graph_launch(stream, graph));
        CHECK_OK(kgen_sync(stream));
        CHECK_EQUAL(*sum, 2 * step * 250 * (1 + 2 + 3 + 4));
    }
    CHECK_OK(kgen_graph_destroy(graph));
    CHECK_OK(kgen_stream_destroy(stream));
    CHECK_OK(kgen_free_host(memory));
    CHECK_OK(kgen_free(x));
}

/* Many reductions are in flight before the first is looked at. */
static void *reduce_on_a_stream(void *context)
{
    enum { ROUNDS = 50 };
    const int value = *(int *)context;
    int *x = numbers(value);
    kgen_stream stream = NULL;
    void *memory = NULL;
    REQUIRE_OK(kgen_stream_create(&stream));
    REQUIRE_OK(kgen_malloc(&memory, ROUNDS * sizeof(totals)));
    totals *found = memory;
    const kgen_grid warp = kgen_threads(kgen_blocks(1, 1, 1), 32, 1, 1);
    CHECK_OK(relay_launch(NULL, kgen_shared(warp, value % 2 ? 50 << 10 : 60 << 10), 50 << 8,
                          x + COUNT - 32));
    for (int n = 0; n < ROUNDS; n++)
        CHECK_OK(survey_launch(stream, kgen_upto(n * n * n), x, &found[n].sum, &found[n].largest));
    for (int n = 0; n < ROUNDS; n++)
        CHECK_EQUAL(fetch(stream, &found[n]).sum, n * n * n * value);
    long long weighed = 0;
    CHECK_OK(weigh_launch(stream, kgen_upto(4000), x, &weighed));
    CHECK_EQUAL(weighed, 10000 * value);
    CHECK_OK(kgen_stream_destroy(stream));
    CHECK_OK(kgen_free(memory));
    CHECK_OK(kgen_free(x));
    return NULL;
}

static void test_threads(void)
{
    pthread_t threads[THREADS];
    int values[THREADS];
    for (int n = 0; n < THREADS; n++) {
        values[n] = n + 1;
        CHECK_EQUAL(pthread_create(&threads[n], NULL, reduce_on_a_stream, &values[n]), 0);
    }
    for (int n = 0; n < THREADS; n++)
        pthread_join(threads[n], NULL);
}

static void test_endurance(void)
{
    enum { ROUNDS = 1000000 };
    int *x = numbers(0);
    void *memory = NULL;
    REQUIRE_OK(kgen_malloc(&memory, sizeof(totals)));
    totals *found = memory;
    size_t heap_when_warm = 0;
    for (int n = 0; n < ROUNDS; n++) {
        if (n == ROUNDS / 10)
            heap_when_warm = mallinfo2().uordblks;
        REQUIRE_OK(add_launch(NULL, kgen_upto(8), 1, x));
        REQUIRE_OK(survey_launch(NULL, kgen_upto(8), x, &found->sum, &found->largest));
    }
    CHECK_EQUAL(fetch(NULL, found).sum, 8 * ROUNDS);
    const size_t heap = mallinfo2().uordblks;
    CHECK_THAT(heap < heap_when_warm + ROUNDS, "the heap grew from %zu to %zu bytes",
               heap_when_warm, heap);
    CHECK_OK(kgen_free(memory));
    CHECK_OK(kgen_free(x));
}

/* A write to an address that holds nothing. The bounds check leaves that to the device. */
static void test_fault(void)
{
    CHECK_STATUS(add_launch(NULL, kgen_upto(1000), 1, (int *)256), KGEN_ERROR_BACKEND);
    CHECK_CONTAINS(kgen_last_error(), "add: faulted");
}

int main(int argc, char **argv)
{
    const char *group = argc > 1 ? argv[1] : "";
    if (strcmp(group, "launches") == 0) {
        test_ranges();
        test_symbols();
        test_graphs();
        test_results();
        test_repeatability();
        test_threads();
        test_teams();
    } else if (strcmp(group, "threads") == 0) {
        test_symbols();
        test_threads();
    } else if (strcmp(group, "instrumentation") == 0) {
        test_symbols();
        test_graphs();
        check_tally(0, 1000);
        check_tally(0, 0);
    } else if (strcmp(group, "huge") == 0) {
        check_tally(-5, UINT64_C(1) << 33);
    } else if (strcmp(group, "endurance") == 0) {
        test_endurance();
    } else if (strcmp(group, "fault") == 0) {
        test_fault();
    }
    return check_finish();
}
