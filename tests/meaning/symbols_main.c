/* NOLINTFILE: both generated headers declare the uploads of the symbols that they share. */
#include "check.h"
#include "symbols.h"
#include "symbols_first.kgen.h"
#include "symbols_second.kgen.h"

extern double dt;
static double *y; /* pinned */

static void launch_both(kgen_stream stream)
{
    CHECK_OK(first_launch(stream, kgen_upto(1), y));
    CHECK_OK(other_launch(stream, kgen_upto(1), 2, y + 1));
}

#define CHECK_BOTH(step, cell, count)                                                              \
    do {                                                                                           \
        CHECK_OK(kgen_device_sync());                                                              \
        CHECK_NEAR(y[0], par.gain *(step) + par.offset + (cell) + 100, 0);                         \
        CHECK_NEAR(y[1], 2 * (step) + (cell) + 2000 + (count), 0);                                 \
    } while (0)

static void test_reads(void)
{
    launch_both(NULL);
    CHECK_BOTH(0.5, 0, 0);

    const double step = 4;
    const int three = 3, five = 5;
    CHECK_OK(dt_upload(NULL, &step, sizeof step));
    CHECK_OK(nx_upload(NULL, &three, sizeof three));
    CHECK_OK(nz_upload(NULL, &five, sizeof five));
    CHECK_OK(par_upload(NULL, &(struct Params){2, 7}, sizeof par));
    CHECK(dt == 4 && par.offset == 7);
    launch_both(NULL);
    CHECK_BOTH(4, 5, 0);

    dt = 8;
    par.gain = 3;
    launch_both(NULL);
    CHECK_BOTH(8, 5, 0);

    dt = 16;
    CHECK_OK(dt_upload(NULL, &dt, sizeof dt));
    CHECK_OK(first_bias_download(NULL, y + 2, sizeof *y));
    launch_both(NULL);
    CHECK_BOTH(16, 5, 0);
    CHECK_NEAR(y[2], 100, 0);
}

static void test_streams(kgen_stream one, kgen_stream another)
{
    dt = 1;
    CHECK_OK(first_launch(one, kgen_upto(1), y));
    dt = 2;
    CHECK_OK(first_launch(another, kgen_upto(1), y + 1));
    CHECK_OK(kgen_device_sync());
    CHECK_NEAR(y[1] - y[0], par.gain, 0);
}

static void test_writes(void)
{
    visits = 10;
    CHECK_OK(visit_launch(NULL, kgen_upto(1000), y));
    CHECK_EQUAL(visits, 1010);
    CHECK_OK(visit_again_launch(NULL, kgen_blocks(2, 1, 1)));
    long count = 0;
    CHECK_OK(visits_download(NULL, &count, sizeof count));
    CHECK_EQUAL(count, 1074);
    launch_both(NULL);
    CHECK_BOTH(2, 5, 1074);
}

static void test_graphs(kgen_stream stream)
{
    kgen_graph reading = NULL, writing = NULL;
    dt = 3;
    REQUIRE_OK(kgen_graph_begin(stream));
    launch_both(stream);
    REQUIRE_OK(kgen_graph_end(stream, &reading));
    CHECK_OK(kgen_graph_launch(stream, reading));
    CHECK_BOTH(3, 5, 1074);
    dt = 6;
    CHECK_OK(kgen_graph_launch(stream, reading));
    CHECK_BOTH(6, 5, 1074);

    REQUIRE_OK(kgen_graph_begin(stream));
    CHECK_STATUS(dt_upload(stream, &dt, sizeof dt), KGEN_ERROR_ARGUMENT);
    CHECK_OK(dt_upload(stream, y + 2, sizeof dt));
    CHECK_OK(visit_launch(stream, kgen_upto(100), y));
    launch_both(stream);
    CHECK_OK(dt_download(stream, y + 3, sizeof dt));
    REQUIRE_OK(kgen_graph_end(stream, &writing));
    visits = 0;
    for (int round = 1; round <= 2; round++) {
        y[2] = 10 * round;
        CHECK_OK(kgen_graph_launch(stream, writing));
        CHECK_BOTH(10 * round, 5, 100 * round);
        CHECK(dt == 10 * round && y[3] == dt && visits == 100L * round);
    }
    CHECK_OK(kgen_graph_destroy(reading));
    CHECK_OK(kgen_graph_destroy(writing));
}

int main(void)
{
    void *pinned = NULL;
    kgen_stream one = NULL, another = NULL;
    REQUIRE_OK(kgen_malloc_host(&pinned, 4 * sizeof *y));
    REQUIRE_OK(kgen_stream_create(&one));
    REQUIRE_OK(kgen_stream_create(&another));
    y = pinned;
    test_reads();
    test_streams(one, another);
    test_writes();
    test_graphs(one);
    if (!strstr(KGEN_TEST_TARGET, "emulated")) {
        par.offset = 9;
        CHECK_NEAR(scaled(0), 9, 0);
    }
    CHECK_OK(kgen_stream_destroy(one));
    CHECK_OK(kgen_stream_destroy(another));
    CHECK_OK(kgen_free_host(pinned));
    return check_finish();
}
