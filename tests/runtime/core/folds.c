/* With more than three indices, each piece tells its wrapper the outer indices of all its planes,
 * however long the ranges are, and short rows fill their blocks. */
#include "recorder.h"

enum { MOST_PIECES = 12 };

__extension__ typedef unsigned __int128 wide;

static uint64_t seed = 1;
static uint64_t planes_seen;
static int pieces_seen;

static void check_plane(const kgen_job *job, const kgen_folded_piece *folded, uint32_t offset)
{
    uint64_t plane = planes_seen + offset;
    uint64_t steps = offset;
    for (uint32_t n = 0; n + KGEN_FOLDED_AXIS < job->kernel->rank; n++) {
        const kgen_range range = job->ranges[job->kernel->rank - 1 - KGEN_FOLDED_AXIS - n];
        const uint64_t count = (uint64_t)range.end - (uint64_t)range.begin;
        const kgen_outer_index index = folded->outer[n];
        CHECK(index.phase + steps <= UINT32_MAX);
        const uint64_t wraps = (uint64_t)((wide)(index.phase + steps) * index.reciprocal >> 64);
        CHECK_EQUAL(index.first + steps - wraps * index.count,
                    (uint64_t)range.begin + plane % count);
        plane /= count;
        steps = wraps;
    }
}

/* Some ranges would never end, so a later piece fails. */
static void check_piece(const kgen_job *job, const uint32_t grid[KGEN_MAX_RANK])
{
    (void)grid;
    const kgen_folded_piece *folded = job->arguments[0];
    const uint32_t count = folded->piece.count[KGEN_FOLDED_AXIS];
    check_plane(job, folded, 0);
    check_plane(job, folded, count - 1);
    for (int n = 0; n < 8; n++)
        check_plane(job, folded, (uint32_t)random_between(&seed, 0, count - 1));
    planes_seen += count;
    recorder.fail_in = ++pieces_seen == MOST_PIECES;
}

static kgen_kernel folded_kernel(uint32_t rank, const kgen_variant *variant)
{
    kgen_kernel kernel = test_kernel(rank, variant, 1);
    for (int axis = 0; axis < KGEN_MAX_INDICES; axis++)
        kernel.limits[axis] = kernel.limits[0];
    return kernel;
}

static void fold_random_range(const kgen_variant *variant)
{
    const uint32_t rank = (uint32_t)random_between(&seed, KGEN_MAX_RANK + 1, KGEN_MAX_INDICES);
    kgen_range ranges[KGEN_MAX_INDICES];
    uint64_t planes = 1;
    bool overflows = false;
    for (uint32_t n = 0; n < rank; n++) {
        const int64_t near_power =
            (INT64_C(1) << random_between(&seed, 30, 33)) + random_between(&seed, -1, 1);
        const int64_t counts[] = {1, random_between(&seed, 2, 9), random_between(&seed, 2, 9),
                                  random_between(&seed, 10, 100000), near_power};
        const int64_t count = n + KGEN_FOLDED_AXIS < rank ? counts[random_between(&seed, 0, 4)] : 1;
        const int64_t begin = random_between(&seed, INT64_MIN, INT64_MAX - count);
        ranges[n] = kgen_span(begin, begin + count);
        overflows |= __builtin_mul_overflow(planes, (uint64_t)count, &planes);
    }
    const kgen_kernel kernel = folded_kernel(rank, variant);
    planes_seen = 0;
    pieces_seen = 0;
    recorder.fail_in = 0;
    const kgen_status status = kgen_launch_range(&kernel, NULL, ranges, (void *[]){NULL});
    CHECK_EQUAL(status == KGEN_ERROR_RANGE, overflows);
    if (!overflows && pieces_seen < MOST_PIECES)
        CHECK(status == KGEN_OK && planes_seen == planes);
}

static void fill_blocks(void)
{
    const kgen_kernel kernel = folded_kernel(4, &plain_variant);
    for (int64_t side = 2; side <= 20; side++) {
        const kgen_range ranges[] = {kgen_upto(100), kgen_upto(1000), kgen_upto(side),
                                     kgen_upto(side)};
        CHECK_OK(kgen_launch_range(&kernel, NULL, ranges, (void *[]){NULL}));
        const uint32_t threads = kgen_volume(recorder.shape.block);
        const double lanes =
            (double)kgen_volume(recorder.grid) * (double)(kgen_divide_up(threads, 32) * 32);
        CHECK_THAT(threads > 128 && threads <= 256 && 1e5 * (double)(side * side) > 0.8 * lanes,
                   "planes of side %d do not fill blocks of %u", (int)side, threads);
    }
}

void test_folds(void)
{
    kgen_variant striding = plain_variant;
    striding.flags = KGEN_VARIANT_STRIDES;
    REQUIRE_OK(kgen_device_set(CUDA_DEVICE));
    fill_blocks();
    recorder.on_launch = check_piece;
    for (int round = 0; round < 1000; round++)
        fold_random_range(round % 2 ? &striding : &plain_variant);
}
