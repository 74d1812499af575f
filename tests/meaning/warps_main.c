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

/* No lane reads one that is past the end. */
static void check_short_warps(int warp)
{
    CHECK_OK(within_members_launch(NULL, kgen_upto(5), y));
    CHECK_EQUAL(element(4), 284);
    CHECK_OK(pairs_launch(NULL, kgen_upto(38), y));
    CHECK_EQUAL(element(37), 73);
    CHECK_STATUS(pairs_launch(NULL, kgen_upto(39), y), KGEN_ERROR_SHAPE);
    CHECK_OK(segments_launch(NULL, kgen_upto(40), 8, y));
    CHECK_EQUAL(element(39), 284);
    CHECK_STATUS(segments_launch(NULL, kgen_upto(40), 16, y), KGEN_ERROR_SHAPE);
    CHECK_CONTAINS(kgen_last_error(), "group of 16 lanes");
    CHECK_OK(within_rows_launch(NULL, kgen_upto(3), kgen_upto(16), y));
    CHECK_EQUAL(element(32), 35);
    CHECK_STATUS(within_rows_launch(NULL, kgen_upto(3), kgen_upto(14), y), KGEN_ERROR_SHAPE);

    int total = 0;
    CHECK_OK(counted_segments_launch(NULL, kgen_upto(16), &total));
    CHECK_EQUAL(total, 8 * (7 + 15));
    CHECK_STATUS(counted_segments_launch(NULL, kgen_upto(12), &total), KGEN_ERROR_SHAPE);

    const kgen_range range = kgen_upto(warp + 7);
    CHECK_OK(scans_launch(NULL, range, y));
    CHECK_EQUAL(element(warp + 6), 7);
    CHECK_OK(bounded_sums_launch(NULL, range, warp + 7, y));
    CHECK_EQUAL(element(0), warp);
    CHECK_EQUAL(element(warp), 7);
    CHECK_STATUS(bounded_sums_launch(NULL, range, warp + 8, y), KGEN_ERROR_SHAPE);
    CHECK_STATUS(half_bounded_launch(NULL, range, warp + 7, y), KGEN_ERROR_SHAPE);
    CHECK_OK(sums_below_launch(NULL, range, warp, y));
    CHECK_EQUAL(element(0), warp);
    CHECK_EQUAL(element(warp), -1);
    CHECK_STATUS(sums_below_launch(NULL, range, warp + 1, y), KGEN_ERROR_SHAPE);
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
    check_short_warps(warp);
    CHECK_OK(kgen_free(memory));
    return check_finish();
}
