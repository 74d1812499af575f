/* A collective gives its result over real indices, or the launch is refused. */
#include "check.h"
#include "warps.kgen.h"

enum { SIZE = 4096 };

static int *y;

static int element(int n)
{
    int value = 0;
    REQUIRE_OK(kgen_copy(NULL, &value, y + n, sizeof value));
    return value;
}

int main(int argc, char **argv)
{
    kgen_device_info device;
    void *memory = NULL;
    REQUIRE_OK(kgen_device_query(&device));
    REQUIRE_OK(kgen_malloc(&memory, SIZE * sizeof *y));
    REQUIRE_OK(kgen_memset(NULL, memory, 0, SIZE * sizeof *y));
    y = memory;
    const int warp = argc > 1 ? (int)strtol(argv[1], NULL, 10) : device.warp_size;

    CHECK_STATUS(warp_sums_launch(NULL, kgen_upto(40), y), KGEN_ERROR_SHAPE);
    CHECK_CONTAINS(kgen_last_error(), "active(p)");
    CHECK_EQUAL(element(0), 0);
    CHECK_OK(warp_sums_launch(NULL, kgen_span(5, 5 + 3 * warp), y));
    CHECK_EQUAL(element(4 + 3 * warp), warp);

    CHECK_STATUS(tile_sums_launch(NULL, kgen_upto(8), kgen_upto(24), y), KGEN_ERROR_SHAPE);
    CHECK_STATUS(tile_sums_launch(NULL, kgen_upto(9), kgen_upto(32), y), KGEN_ERROR_SHAPE);
    CHECK_OK(tile_sums_launch(NULL, kgen_upto(12), kgen_upto(32), y));
    CHECK_EQUAL(element(11 * 64 + 31), warp);

    CHECK_STATUS(member_sums_launch(NULL, kgen_upto(warp / 4 + 1), y), KGEN_ERROR_SHAPE);
    CHECK_OK(member_sums_launch(NULL, kgen_upto(warp / 4), y));
    CHECK_EQUAL(element(0), warp);

    CHECK_OK(votes_launch(NULL, kgen_upto(warp + 8), y));
    CHECK_EQUAL(element(0), warp);
    CHECK_EQUAL(element(warp), 8);

    CHECK_STATUS(from_last_launch(NULL, kgen_upto(40), y), KGEN_ERROR_SHAPE);
    CHECK_OK(from_leaders_launch(NULL, kgen_upto(warp + 8), y));
    CHECK_EQUAL(element(warp + 7), 2 * warp + 1);

    CHECK_STATUS(unread_sums_launch(NULL, kgen_upto(40), y), KGEN_ERROR_SHAPE);
    CHECK_OK(unread_sums_launch(NULL, kgen_upto(warp), y));
    CHECK_EQUAL(element(0), warp);

    int total = 0;
    CHECK_STATUS(counted_votes_launch(NULL, kgen_upto(40), &total), KGEN_ERROR_SHAPE);
    CHECK_OK(counted_votes_launch(NULL, kgen_upto(128), &total));
    CHECK_EQUAL(total, warp);
    CHECK_OK(counted_votes_launch(NULL, kgen_upto(0), &total));
    CHECK_EQUAL(total, 0);
    CHECK_OK(kgen_free(memory));
    return check_finish();
}
