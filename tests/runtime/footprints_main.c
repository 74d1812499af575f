/* Launches of footprints.cu, with the same expectations on every backend. The argument names a
 * group: `refusals` and `valid` need KGEN_DEBUG=1, and `profile` is for the script to read. */
#include "check.h"
#include "footprints.h"
#include "footprints.kgen.h"

enum { COUNT = 1000, ROWS = 10, COLUMNS = COUNT / ROWS, MANY = 100000 };

#define CHECK_REFUSED(call, start, sizes)                                                          \
    do {                                                                                           \
        CHECK_STATUS(call, KGEN_ERROR_ARGUMENT);                                                   \
        CHECK_CONTAINS(kgen_last_error(), start);                                                  \
        CHECK_CONTAINS(kgen_last_error(), sizes);                                                  \
    } while (0)

static int *zeros(long count)
{
    void *memory = NULL;
    REQUIRE_OK(kgen_malloc(&memory, (size_t)count * sizeof(int)));
    REQUIRE_OK(kgen_memset(NULL, memory, 0, (size_t)count * sizeof(int)));
    return memory;
}

static long sum_of(const int *x)
{
    long sum = -1;
    CHECK_OK(total_launch(NULL, kgen_upto(COUNT), x, &sum));
    return sum;
}

/* As for an array whose indices start at `first`. C allows this sum only on integers. */
static int *indexed_from(long first, int *x)
{
    return (int *)((uintptr_t)x - (uintptr_t)first * sizeof *x); /* NOLINT(*-no-int-to-ptr) */
}

static void test_refusals(int *x, int *y)
{
    long sum = -1;
    CHECK_REFUSED(increment_launch(NULL, kgen_upto(COUNT + 1), x),
                  "increment: 'x' is accessed past the end",
                  "needs 4004 bytes, but the allocation has 4000;");
    CHECK_REFUSED(increment_launch(NULL, kgen_span(COUNT, COUNT + 1), x), "'x'",
                  "needs 4004 bytes");
    CHECK_REFUSED(increment_launch(NULL, kgen_upto(COUNT), x + 10), "'x'", "needs 4040 bytes");
    CHECK_REFUSED(increment_launch(NULL, kgen_upto(COUNT), NULL), "increment: 'x'", "is NULL");
    CHECK_REFUSED(total_launch(NULL, kgen_upto(COUNT + 2), x, &sum), "total: 'x'", "needs 4008");
    CHECK_REFUSED(difference_launch(NULL, kgen_span(1, COUNT), x, y), "difference: 'x'",
                  "needs 4004 bytes");
    CHECK_REFUSED(difference_launch(NULL, kgen_upto(COUNT - 1), x, y),
                  "difference: 'x' is accessed before the start",
                  "bytes -4 to 3999, but the allocation has 4000 bytes");
    CHECK_REFUSED(
        fill_launch(NULL, kgen_upto(ROWS), kgen_upto(COLUMNS + 1), 1, (matrix){COLUMNS, x}),
        "fill: 'view.data'", "needs 4004 bytes");
    CHECK_REFUSED(gather_launch(NULL, kgen_upto(COUNT), x, x, y + 1), "gather: 'y'", "needs 4004");
    CHECK(sum == -1 && sum_of(x) == 0 && sum_of(y) == 0);
}

/* Only some devices reach it. The others must refuse, and not fault. */
static void test_ordinary_memory(void)
{
    int ordinary[COUNT] = {0};
    kgen_device_info device;
    REQUIRE_OK(kgen_device_query(&device));
    const kgen_status status = increment_launch(NULL, kgen_upto(COUNT), ordinary);
    if (status != KGEN_OK && strcmp(device.backend, "cpu") != 0)
        CHECK_REFUSED(status, "increment: 'x' is ordinary host memory", "4000 bytes");
    else
        CHECK(status == KGEN_OK && ordinary[0] == 1 && ordinary[COUNT - 1] == 1);
}

static void test_valid(int *x, int *y)
{
    CHECK_OK(increment_launch(NULL, kgen_upto(COUNT), x));
    CHECK_OK(increment_launch(NULL, kgen_span(1, COUNT + 1), indexed_from(1, x)));
    CHECK_OK(increment_launch(NULL, kgen_span(-COUNT, 0), x + COUNT));
    CHECK_OK(increment_launch(NULL, kgen_upto(0), NULL));
    CHECK_OK(increment_some_launch(NULL, kgen_upto(MANY), COUNT, NULL, x));
    CHECK_EQUAL(sum_of(x), 4 * COUNT);

    /* This pointer lies in the other allocation. */
    const long apart = (long)((uintptr_t)x - (uintptr_t)y) / (long)sizeof *x;
    CHECK_OK(increment_launch(NULL, kgen_span(apart, apart + COUNT), indexed_from(apart, x)));
    CHECK_OK(gather_launch(NULL, kgen_upto(COUNT), x, x + COUNT - 6, y));
    CHECK_EQUAL(sum_of(y), 5 * COUNT);
    CHECK_OK(difference_launch(NULL, kgen_span(1, COUNT - 1), x, y));
    CHECK_EQUAL(sum_of(y), 2 * 5);

    void *pinned = NULL;
    REQUIRE_OK(kgen_malloc_host(&pinned, COUNT * sizeof(int)));
    CHECK_OK(fill_launch(NULL, kgen_upto(ROWS), kgen_upto(COLUMNS), 3, (matrix){COLUMNS, pinned}));
    CHECK_EQUAL(sum_of(pinned), 3 * COUNT);
    CHECK_OK(kgen_free_host(pinned));

    void *memory = NULL;
    REQUIRE_OK(kgen_malloc_managed(&memory, COUNT * sizeof(int)));
    int *managed = memory;
    managed[COUNT - 1] = 6;
    CHECK_OK(increment_launch(NULL, kgen_span(COUNT - 1, COUNT), managed));
    CHECK_OK(kgen_sync(NULL));
    CHECK_EQUAL(managed[COUNT - 1], 7);
    CHECK_OK(kgen_free(managed));
}

/* A refusal leaves the capture going, and the struct is gone by the replay. */
static void test_capture(int *x)
{
    kgen_stream stream = NULL;
    kgen_graph graph = NULL;
    REQUIRE_OK(kgen_stream_create(&stream));
    REQUIRE_OK(kgen_graph_begin(stream));
    CHECK_OK(fill_launch(stream, kgen_upto(ROWS), kgen_upto(COLUMNS), 7, (matrix){COLUMNS, x}));
    CHECK_REFUSED(increment_launch(stream, kgen_upto(COUNT + 1), x), "'x'", "needs 4004 bytes");
    CHECK_OK(increment_launch(stream, kgen_upto(COUNT), x));
    REQUIRE_OK(kgen_graph_end(stream, &graph));
    CHECK_OK(kgen_graph_launch(stream, graph));
    CHECK_EQUAL(sum_of(x), 8 * COUNT);
    CHECK_OK(kgen_graph_destroy(graph));
    CHECK_OK(kgen_stream_destroy(stream));
}

static void launch_for_profile(int *x, int *y)
{
    long sum = 0;
    CHECK_OK(gather_launch(NULL, kgen_upto(MANY), x, x, y));
    CHECK_OK(increment_launch(NULL, kgen_upto(MANY), x));
    CHECK_OK(increment_launch(NULL, kgen_upto(MANY / 2), x));
    CHECK_OK(difference_launch(NULL, kgen_span(1, MANY - 1), x, y));
    CHECK_OK(total_launch(NULL, kgen_upto(MANY), x, &sum));
    CHECK_EQUAL(sum, MANY + MANY / 2);
    CHECK_OK(
        fill_launch(NULL, kgen_upto(MANY / COLUMNS), kgen_upto(COLUMNS), 1, (matrix){COLUMNS, y}));
}

int main(int argc, char **argv)
{
    const char *group = argc > 1 ? argv[1] : "";
    const long count = strcmp(group, "profile") == 0 ? MANY : COUNT;
    int *x = zeros(count);
    int *y = zeros(count);
    if (strcmp(group, "refusals") == 0) {
        test_refusals(x, y);
        test_ordinary_memory();
        test_capture(x);
    } else if (strcmp(group, "valid") == 0) {
        test_valid(x, y);
    } else if (strcmp(group, "profile") == 0) {
        launch_for_profile(x, y);
    }
    REQUIRE_OK(kgen_free(x));
    REQUIRE_OK(kgen_free(y));
    return check_finish();
}
