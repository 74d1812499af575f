/* The scan example's main kernel against the same body in a hand-written __global__, built with and
 * without KGEN_CONFLICT_FREE_OFFSET. */
#include <kgen/device.h>

#include "scan.h"
#include "scan.kgen.h"
#include "teams.h"
#include "timing.h"

namespace padded
{
#include "scan.cu"
}

#undef KGEN_CONFLICT_FREE_OFFSET
#define KGEN_CONFLICT_FREE_OFFSET(i) 0

namespace unpadded
{
#include "scan.cu"
}

__global__ void scan_with_offset(int64_t n, const unsigned *values, const unsigned char *heads,
                                 const unsigned *totals, unsigned *sums)
{
    padded::scan_tiles(n, values, heads, totals, sums);
}

__global__ void scan_without_offset(int64_t n, const unsigned *values, const unsigned char *heads,
                                    const unsigned *totals, unsigned *sums)
{
    unpadded::scan_tiles(n, values, heads, totals, sums);
}

static void compare_scan(const std::string &work, bool is_segmented)
{
    constexpr unsigned tiles = 32768;
    constexpr int64_t n = int64_t(tiles) * SCAN_TILE;
    const std::vector<unsigned> values = bench::random_values<unsigned>(n, 1);
    std::vector<unsigned char> heads = bench::random_values<unsigned char>(n, 2);
    std::vector<unsigned> expected(n), totals(tiles);
    unsigned sum = 0;
    for (size_t at = 0; at < values.size(); at++) {
        heads[at] = is_segmented && heads[at] == 0;
        sum = (heads[at] ? 0 : sum) + values[at];
        expected[at] = totals[at / SCAN_TILE] = sum;
    }

    const bench::Array<unsigned> in(values), carries(totals), out(n);
    const bench::Array<unsigned char> flags(heads);
    const unsigned char *restarts = is_segmented ? flags.data() : nullptr;
    const auto generated = [&] {
        bench::require(scan_tiles_launch(nullptr, kgen_blocks(tiles, 1, 1), n, in.data(), restarts,
                                         carries.data(), out.data()));
    };
    const auto by_hand = [&](auto kernel) {
        return [&, kernel] {
            kernel<<<tiles, SCAN_THREADS>>>(n, in.data(), restarts, carries.data(), out.data());
        };
    };
    const std::vector<double> seconds = verified_seconds(
        work, {generated, by_hand(scan_with_offset), by_hand(scan_without_offset)}, out, expected);
    report_times(work, "by hand", seconds[0], seconds[1], within_2_percent);
    report_times(work, "by hand, with no offset", seconds[0], seconds[2], 0);
}

void compare_scans()
{
    compare_scan("scan", false);
    compare_scan("segmented scan", true);
}
