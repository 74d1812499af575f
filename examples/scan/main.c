/* Scans and compacts an array, then scans arrays of many lengths by hand, plainly and in segments.
 * Serial loops check the results. */
#include "scan.h"
#include "scan.kgen.h"

#include "../common/example.h"

/* Enough for the tiles' totals to need more than one tile themselves. */
enum { LONGEST = SCAN_TILE * SCAN_TILE + 12345 };

static unsigned values[LONGEST], sums[LONGEST];
static unsigned char heads[LONGEST];

/* How many of the sums, the kept values and the two totals are right; `total` counts them all. */
static long count_right_with_scan_clause(long n, long *total)
{
    static unsigned kept[LONGEST];
    unsigned *from = upload(values, sizeof values), *to = device_array(sizeof values);
    unsigned sum = 0;
    long count = 0;
    require(running_sum_launch(NULL, kgen_upto(n), from, to, &sum));
    require(kgen_copy(NULL, sums, to, (size_t)n * sizeof *sums));
    require(keep_odd_launch(NULL, kgen_upto(n), from, to, &count));
    require(kgen_copy(NULL, kept, to, (size_t)count * sizeof *kept));
    require(kgen_free(from));
    require(kgen_free(to));

    long right = 0, odd = 0;
    unsigned serial_sum = 0;
    for (long at = 0; at < n; at++) {
        serial_sum += values[at];
        right += sums[at] == serial_sum;
        if (values[at] % 2)
            right += kept[odd++] == values[at];
    }
    *total += n + odd + 2;
    return right + (sum == serial_sum) + (count == odd);
}

/* Scans an array of any length. The pointers are to device memory, and `to` may equal `from`. */
static void scan_by_hand(int64_t n, const unsigned *from, const unsigned char *restarts,
                         unsigned *to)
{
    const int64_t tiles = (n + SCAN_TILE - 1) / SCAN_TILE;
    const kgen_grid grid = kgen_blocks(tiles, 1, 1);
    if (tiles <= 1) {
        require(scan_tiles_launch(NULL, grid, n, from, restarts, NULL, to));
        return;
    }
    unsigned *totals = device_array((size_t)tiles * sizeof *totals);
    unsigned char *tile_heads = device_array((size_t)tiles);
    require(total_tiles_launch(NULL, grid, n, from, restarts, totals, tile_heads));
    scan_by_hand(tiles, totals, tile_heads, totals);
    require(scan_tiles_launch(NULL, grid, n, from, restarts, totals, to));
    require(kgen_sync(NULL));
    require(kgen_free(totals));
    require(kgen_free(tile_heads));
}

static long count_right(int64_t n, bool is_segmented)
{
    unsigned *array = upload(values, sizeof values);
    unsigned char *device_heads = upload(heads, sizeof heads);
    scan_by_hand(n, array, is_segmented ? device_heads : NULL, array);
    require(kgen_copy(NULL, sums, array, (size_t)n * sizeof *sums));
    require(kgen_free(array));
    require(kgen_free(device_heads));

    long right = 0;
    unsigned sum = 0;
    for (int64_t at = 0; at < n; at++) {
        sum = (is_segmented && heads[at] ? 0 : sum) + values[at];
        right += sums[at] == sum;
    }
    return right;
}

int main(void)
{
    /* Segments of a few elements, then segments of a few tiles. */
    for (int at = 0; at < LONGEST; at++) {
        values[at] = next_random();
        heads[at] = next_random() % (at < 3 * SCAN_TILE ? 5 : 3 * SCAN_TILE) == 0;
    }

    static const int lengths[] = {0, 1, 1000, SCAN_TILE, SCAN_TILE + 1, 100003};
    long total = LONGEST;
    long right = count_right_with_scan_clause(100003, &total) + count_right(LONGEST, true);
    for (size_t at = 0; at < sizeof lengths / sizeof *lengths; at++) {
        right += count_right(lengths[at], false) + count_right(lengths[at], true);
        total += 2 * lengths[at];
    }
    return conclude("scan", right, total);
}
