/* Every index is covered exactly once, whatever the range, the variant and the device's limits.
 *
 * The pieces of a launch must lie in the range, miss each other and add up to it, and each grid
 * must reach every index of its piece. Together that is a proof for ranges too big to walk. */
#include "recorder.h"

enum { MAX_PIECES = 4096 };

__extension__ typedef unsigned __int128 wide;

static struct {
    kgen_range ranges[KGEN_MAX_RANK]; /* by axis */
    kgen_piece pieces[MAX_PIECES];
    int count;
    int64_t blocks;
    wide indices;
} seen;

static bool overlap(const kgen_piece *a, const kgen_piece *b)
{
    for (int axis = 0; axis < KGEN_MAX_RANK; axis++)
        if (a->origin[axis] >= b->origin[axis] + b->count[axis] ||
            b->origin[axis] >= a->origin[axis] + a->count[axis])
            return false;
    return true;
}

static uint32_t items_along(const kgen_job *job, uint32_t axis)
{
    const kgen_variant *variant = job->shape.variant;
    if (axis == job->kernel->rank - 1)
        return variant->items / variant->sweep / variant->rows;
    return axis == 0 ? variant->sweep : axis == 1 ? variant->rows : 1;
}

static void check_axis(const kgen_job *job, const kgen_piece *piece, uint32_t axis, uint64_t blocks)
{
    const kgen_variant *variant = job->shape.variant;
    const uint64_t tile = (uint64_t)job->shape.block[axis] / (axis == 0 ? variant->lanes : 1) *
                          items_along(job, axis);
    const uint64_t slots = (uint64_t)piece->count[axis] + (axis == 0 ? piece->skip : 0);
    const uint64_t tiles = (slots + tile - 1) / tile;
    CHECK(piece->count[axis] > 0 && slots + tile < UINT64_C(1) << 31);
    CHECK(piece->origin[axis] >= seen.ranges[axis].begin);
    CHECK(piece->origin[axis] + piece->count[axis] <= seen.ranges[axis].end);
    if (variant->flags & KGEN_VARIANT_HOST_LOOP)
        CHECK_EQUAL(blocks, 1);
    else if (variant->flags & KGEN_VARIANT_STRIDES)
        CHECK(blocks <= tiles);
    else
        CHECK_EQUAL(blocks, tiles);
}

static void check_piece(const kgen_job *job, const uint32_t grid[KGEN_MAX_RANK])
{
    const kgen_piece *piece = job->arguments[0];
    const kgen_variant *variant = job->shape.variant;
    const int64_t blocks = (int64_t)grid[0] * grid[1] * grid[2];
    for (uint32_t axis = 0; axis < KGEN_MAX_RANK; axis++)
        check_axis(job, piece, axis, grid[axis]);
    CHECK(kgen_volume(job->shape.block) <= variant->max_threads);
    CHECK(job->shape.block[0] % variant->lanes == 0 && job->shape.block[2] <= KGEN_BLOCK_Z_LIMIT);
    CHECK_EQUAL(piece->skip,
                variant->flags & KGEN_VARIANT_ALIGN_ROWS ? (uint64_t)piece->origin[0] % 32 : 0);
    if (variant->flags & KGEN_VARIANT_STRIDES)
        CHECK(blocks <= RESIDENT_BLOCKS * job->device->info.multiprocessors);
    for (uint32_t axis = 0; axis < job->kernel->rank; axis++)
        CHECK_EQUAL(piece->block[axis], job->shape.block[axis]);
    CHECK_EQUAL(piece->is_first, seen.count == 0);
    CHECK_EQUAL(piece->blocks_before, seen.blocks);
    bool is_apart = true;
    for (int n = 0; n < seen.count; n++)
        is_apart = is_apart && !overlap(piece, &seen.pieces[n]);
    CHECK(is_apart);
    if (!CHECK(seen.count < MAX_PIECES))
        exit(EXIT_FAILURE);
    seen.pieces[seen.count++] = *piece;
    seen.blocks += blocks;
    seen.indices += (wide)piece->count[0] * piece->count[1] * piece->count[2];
}

/* Returns the number of pieces. */
static int cover(const kgen_variant *variant, uint32_t rank, const kgen_range *ranges)
{
    wide expected = 1;
    seen.count = 0;
    seen.blocks = 0;
    seen.indices = 0;
    for (uint32_t axis = 0; axis < KGEN_MAX_RANK; axis++) {
        seen.ranges[axis] = axis < rank ? ranges[rank - 1 - axis] : kgen_upto(1);
        expected *= (uint64_t)seen.ranges[axis].end - (uint64_t)seen.ranges[axis].begin;
    }
    const kgen_kernel kernel = test_kernel(rank, variant, 1);
    void *arguments[] = {NULL};
    CHECK_OK(kgen_launch_range(&kernel, NULL, ranges, arguments));
    CHECK_THAT(seen.indices == expected, "rank %u from %lld to %lld is not covered", rank,
               (long long)ranges[0].begin, (long long)ranges[0].end);
    for (int n = 0; n < seen.count; n++) {
        CHECK_EQUAL(seen.pieces[n].is_last, n == seen.count - 1);
        CHECK_EQUAL(seen.pieces[n].blocks_in_all, seen.blocks);
    }
    return seen.count;
}

static kgen_variant random_variant(uint64_t *seed, uint32_t rank)
{
    kgen_variant variant = {.max_threads = 64U << random_between(seed, 0, 2),
                            .items = (uint32_t)random_between(seed, 1, 5),
                            .sweep = 1,
                            .rows = 1,
                            .lanes = 1};
    const int64_t kind = random_between(seed, 0, 5);
    if (kind == 0)
        return (kgen_variant){.flags = KGEN_VARIANT_HOST_LOOP,
                              .max_threads = 1,
                              .items = 1,
                              .sweep = 1,
                              .rows = 1,
                              .lanes = 1};
    if (kind == 1)
        variant.flags = KGEN_VARIANT_ALIGN_ROWS;
    else if (kind == 2)
        variant.lanes = 1U << random_between(seed, 1, 5);
    if (kind == 1 || random_between(seed, 0, 1)) {
        variant.block[0] = 32 * (uint32_t)random_between(seed, 1, 3);
        variant.block[1] = rank > 1 ? (uint32_t)random_between(seed, 1, 3) : 1;
        variant.block[2] = rank > 2 ? (uint32_t)random_between(seed, 1, 3) : 1;
        variant.max_threads = kgen_volume(variant.block);
    }
    variant.sweep = rank > 1 ? (uint32_t)random_between(seed, 1, 4) : 1;
    variant.rows = rank > 2 ? (uint32_t)random_between(seed, 1, 4) : 1;
    variant.items *= variant.sweep * variant.rows;
    if (random_between(seed, 0, 2) == 0)
        variant.flags |= KGEN_VARIANT_STRIDES;
    return variant;
}

static kgen_range random_range(uint64_t *seed, int64_t longest)
{
    const int64_t length = random_between(seed, 1, 1 + (longest >> random_between(seed, 0, 6)));
    const int64_t begins[] = {random_between(seed, -100, 100), INT64_MIN, INT64_MAX - length,
                              INT32_MAX - length / 2,
                              random_between(seed, INT64_MIN, INT64_MAX - length)};
    const int64_t begin = begins[random_between(seed, 0, 4)];
    return kgen_span(begin, begin + length);
}

static void cover_random_ranges(int device, const int64_t longest[KGEN_MAX_RANK])
{
    uint64_t seed = (uint64_t)device;
    int split = 0;
    REQUIRE_OK(kgen_device_set(device));
    for (int round = 0; round < 600; round++) {
        const uint32_t rank = (uint32_t)random_between(&seed, 1, KGEN_MAX_RANK);
        const kgen_variant variant = random_variant(&seed, rank);
        kgen_range ranges[KGEN_MAX_RANK];
        for (uint32_t n = 0; n < rank; n++)
            ranges[n] = random_range(&seed, longest[rank - 1]);
        split += cover(&variant, rank, ranges) > 1;
    }
    CHECK_THAT(split > 60, "only %d ranges were split on device %d", split, device);
}

static void cover_reported_faults(void)
{
    const kgen_variant rows = {
        .max_threads = 256, .block = {256, 1, 1}, .items = 1, .sweep = 1, .rows = 1, .lanes = 1};
    const kgen_range tall[] = {kgen_upto(300000), kgen_upto(2)};
    const kgen_range huge[] = {kgen_upto(INT64_C(1) << 33)};
    const kgen_range all_ints[] = {kgen_upto(INT32_MAX)};
    for (int device = CUDA_DEVICE; device <= HIP_DEVICE; device++) {
        REQUIRE_OK(kgen_device_set(device));
        CHECK_EQUAL(cover(&rows, 2, tall), device == CUDA_DEVICE ? 5 : 1);
        CHECK_EQUAL(cover(&plain_variant, 2, tall), 1);
        CHECK_EQUAL(cover(&plain_variant, 1, huge), 5);
        CHECK_EQUAL(cover(&striding_variant, 1, all_ints), 2);
    }
}

static void expect_first_piece(const kgen_job *job, const uint32_t grid[KGEN_MAX_RANK])
{
    (void)grid;
    const kgen_piece *piece = job->arguments[0];
    CHECK(piece->origin[0] == INT64_MIN && piece->count[0] > 0 && !piece->is_last);
    CHECK(job->kernel->rank == 1 ? piece->blocks_in_all > INT64_C(1) << 55
                                 : piece->blocks_in_all == INT64_MAX);
    recorder.fail_in = 1;
}

/* These would never end, so the second piece fails. */
static void start_the_longest_ranges(void)
{
    const kgen_range all = kgen_span(INT64_MIN, INT64_MAX);
    const kgen_range ranges[] = {all, all, all};
    void *arguments[] = {NULL};
    recorder.on_launch = expect_first_piece;
    for (uint32_t rank = 1; rank <= KGEN_MAX_RANK; rank++) {
        const kgen_kernel kernel = test_kernel(rank, &plain_variant, 1);
        CHECK_STATUS(kgen_launch_range(&kernel, NULL, ranges, arguments), KGEN_ERROR_BACKEND);
    }
}

void test_ranges(void)
{
    const int64_t small[] = {3000, 400, 60};
    const int64_t large[] = {INT64_C(1) << 36, 1 << 22, 1 << 19};
    recorder.on_launch = check_piece;
    cover_random_ranges(TINY_DEVICE, small);
    cover_random_ranges(TINY_WIDE_DEVICE, small);
    cover_random_ranges(CUDA_DEVICE, large);
    cover_random_ranges(HIP_DEVICE, large);
    cover_reported_faults();
    start_the_longest_ranges();
}
