/* A cooperative launch runs all its blocks at once, or is refused. */
#include "check.h"
#include "grids.kgen.h"

enum { THREADS = 128, ROUNDS = 5, MANY_BLOCKS = 40000 };

static void check_rotation(const int *values, int blocks, int threads, int rounds)
{
    const int count = blocks * threads;
    for (int n = 0; n < count; n++)
        CHECK_EQUAL(values[n], (n + rounds * threads) % count + rounds);
}

static int *numbered(int count)
{
    void *memory = NULL;
    REQUIRE_OK(kgen_malloc_managed(&memory, (size_t)count * sizeof(int)));
    int *values = memory;
    for (int n = 0; n < count; n++)
        values[n] = n;
    return values;
}

static void rotate_on(int blocks, int threads)
{
    int *values = numbered(blocks * threads);
    CHECK_OK(rotate_launch(NULL, kgen_threads(kgen_blocks(blocks, 1, 1), threads, 1, 1), ROUNDS,
                           values));
    CHECK_OK(kgen_sync(NULL));
    check_rotation(values, blocks, threads, ROUNDS);
    CHECK_OK(kgen_free(values));
}

static void rotate_in_graph(int blocks, bool is_refused)
{
    int *values = numbered(blocks * THREADS);
    kgen_stream stream = NULL;
    kgen_graph graph = NULL;
    REQUIRE_OK(kgen_stream_create(&stream));
    REQUIRE_OK(kgen_graph_begin(stream));
    CHECK_STATUS(rotate_launch(stream, kgen_blocks(MANY_BLOCKS, 1, 1), ROUNDS, values),
                 KGEN_ERROR_SHAPE);
    CHECK_STATUS(rotate_launch(stream, kgen_blocks(blocks, 1, 1), ROUNDS, values),
                 is_refused ? KGEN_ERROR_ARGUMENT : KGEN_OK);
    REQUIRE_OK(kgen_graph_end(stream, &graph));
    CHECK_OK(kgen_graph_launch(stream, graph));
    CHECK_OK(kgen_graph_launch(stream, graph));
    CHECK_OK(kgen_sync(stream));
    check_rotation(values, blocks, THREADS, is_refused ? 0 : 2 * ROUNDS);
    CHECK_OK(kgen_graph_destroy(graph));
    CHECK_OK(kgen_stream_destroy(stream));
    CHECK_OK(kgen_free(values));
}

static void launch_by_clause_and_plainly(void)
{
    enum { BLOCKS = 12 };
    int *seen = numbered(BLOCKS + 1);
    unsigned *arrived = (unsigned *)seen++;
    CHECK_OK(count_blocks_launch(NULL, kgen_blocks(BLOCKS, 1, 1), arrived, seen));
    CHECK_STATUS(count_blocks_launch(NULL, kgen_blocks(200, 200, 1), arrived, seen),
                 KGEN_ERROR_SHAPE);
    CHECK_CONTAINS(kgen_last_error(), "all its 40000 blocks at once, but the device holds only");
    CHECK_OK(kgen_sync(NULL));
    for (int n = 0; n < BLOCKS; n++)
        CHECK_EQUAL(seen[n], BLOCKS);
    CHECK_OK(number_launch(NULL, kgen_blocks(MANY_BLOCKS, 1, 1), seen));
    CHECK_OK(kgen_sync(NULL));
    CHECK_EQUAL(*seen, MANY_BLOCKS * 32);
    CHECK_OK(kgen_free(arrived));
}

static void report_hangs(void)
{
    for (int leaver = 0; leaver < 3; leaver++) {
        CHECK_STATUS(leave_early_launch(NULL, kgen_blocks(3, 1, 1), leaver), KGEN_ERROR_DIVERGENT);
        CHECK_CONTAINS(kgen_last_error(), "another block has returned");
        CHECK_CONTAINS(kgen_last_error(), "grids.cu:");
    }
    CHECK_OK(leave_early_launch(NULL, kgen_blocks(3, 1, 1), -1));
}

#if defined(__SANITIZE_ADDRESS__)
enum { IS_SANITIZED = 1 };
#else
enum { IS_SANITIZED = 0 };
#endif

static void report_polling(void)
{
    unsigned flag = 0;
    CHECK_STATUS(poll_for_waiter_launch(NULL, kgen_blocks(3, 1, 1), &flag), KGEN_ERROR_DIVERGENT);
    CHECK_CONTAINS(kgen_last_error(), "block (0, 0, 0): threads poll");
}

int main(void)
{
    kgen_device_info device;
    kgen_kernel_info kernel;
    REQUIRE_OK(kgen_device_query(&device));
    REQUIRE_OK(kgen_kernel_query(&rotate_kgen_info, &kernel));
    const int resident = kernel.blocks_per_multiprocessor * device.multiprocessors;
    const bool is_emulated = strcmp(device.backend, "cpu") == 0;
    rotate_on(1, THREADS);
    rotate_on(37, 33);
    rotate_on(resident, THREADS);
    if (!is_emulated)
        CHECK_STATUS(rotate_launch(NULL, kgen_blocks(resident + 1, 1, 1), 0, NULL),
                     KGEN_ERROR_SHAPE);
    rotate_in_graph(7, strcmp(KGEN_TEST_TARGET, "hip") == 0);
    launch_by_clause_and_plainly();
    if (is_emulated)
        report_hangs();
    /* It takes seconds, and AddressSanitizer hides the stacks that tell a wait from work. */
    if (strcmp(KGEN_TEST_TARGET, "cpu") == 0 && !IS_SANITIZED)
        report_polling();
    return check_finish();
}
