/* kgen_launch_range and kgen_launch_grid, which every generated launcher calls. They check the
 * request, build a job (see job.h), choose its variant and run it.
 *
 * This path is tuned to cost only a few nanoseconds more than the vendor's own launch. In the usual
 * case, with no reduction and no dynamic shared memory, it takes no lock and allocates nothing. */
#include "axes.h"
#include "choose.h"
#include "fold.h"
#include "preconditions.h"
#include "races.h"
#include "reach.h"
#include "tails.h"

#include <inttypes.h>
#include <kgen/architectures.h>

#define DIM3_FORMAT "%" PRId64 " x %" PRId64 " x %" PRId64
#define DIM3_VALUES(dim) (dim).x, (dim).y, (dim).z

/* Field by field: compilers clear a struct of this size with a slow string instruction. */
static void begin_job(kgen_job *job, kgen_footprint_cache *footprints, const kgen_kernel *kernel,
                      kgen_stream stream, const kgen_grid *grid, void **arguments)
{
    job->kernel = kernel;
    job->stream = stream;
    job->arguments = arguments;
    job->shared_bytes = grid && grid->shared_bytes ? grid->shared_bytes : kernel->shared_bytes;
    job->box = (kgen_box){.extent = {1, 1, 1}, .indices = 1};
    job->grid = grid;
    job->footprints = footprints;
    footprints->is_filled = false;
}

static const kgen_variant *last_variant(const kgen_job *job)
{
    return &job->kernel->variants[job->kernel->variant_count - 1];
}

static inline kgen_status choose_shape(kgen_job *job)
{
    kgen_choose(job);
    if (job->shape.variant->lanes > kgen_warp_size(job))
        return KGEN_FAIL(KGEN_ERROR_SHAPE,
                         "lanes(%u) is wider than this device's warp of %u threads; use fewer "
                         "lanes, or lanes(auto)",
                         job->shape.variant->lanes, kgen_warp_size(job));
    return KGEN_OK;
}

static kgen_status start(kgen_job *job)
{
    return __builtin_expect(job->device->instrumentation != 0, 0) ? kgen_run_instrumented(job)
                                                                  : kgen_run(job);
}

/* Expects the box of one index that begin_job made. An empty range is not checked against its index
 * type. */
static kgen_status make_box(kgen_job *job, const kgen_range *ranges)
{
    const kgen_kernel *kernel = job->kernel;
    kgen_box *box = &job->box;
    job->ranges = ranges;
    for (uint32_t n = 0; n < kernel->rank; n++) {
        if (ranges[n].end <= ranges[n].begin) {
            *box = (kgen_box){0};
            return KGEN_OK;
        }
    }
    for (uint32_t n = 0; n < kernel->rank; n++) {
        const uint32_t axis = kernel->rank - 1 - n;
        const kgen_range range = ranges[n];
        const kgen_index_limits limits = kernel->limits[axis];
        if (range.begin < limits.min || range.end - 1 > limits.max)
            return KGEN_FAIL(
                KGEN_ERROR_RANGE,
                "the range of '%s' is [%" PRId64 ", %" PRId64 "), but its type holds only "
                "%" PRId64 " to %" PRId64 "; give the index a wider type, such as 'long'",
                kernel->index_names[axis], range.begin, range.end, limits.min, limits.max);
        const uint64_t count = (uint64_t)range.end - (uint64_t)range.begin;
        if (axis < KGEN_MAX_RANK) {
            box->origin[axis] = range.begin;
            box->extent[axis] = count;
        }
        if (__builtin_mul_overflow(box->indices, count, &box->indices))
            box->indices = UINT64_MAX;
    }
    return kgen_is_folded(job) ? kgen_fold_box(job) : KGEN_OK;
}

static kgen_status launch_range(kgen_job *job, const kgen_range *ranges)
{
    KGEN_TRY(kgen_current_device(&job->device));
    KGEN_TRY(make_box(job, ranges));
    if (!job->box.extent[0] && !job->kernel->totals_size)
        return kgen_check_stream(job->stream);
    if (job->kernel->loop)
        KGEN_TRY(kgen_check_reach(job));
    if (job->kernel->axes)
        KGEN_TRY(kgen_check_axes(job));
    if (job->kernel->races && job->box.indices > 1)
        KGEN_TRY(kgen_check_races(job));
    KGEN_TRY(choose_shape(job));
    if (!kgen_fills_warps(job, &job->shape))
        return kgen_refuse_partial_warps(job);
    return start(job);
}

kgen_status kgen_launch_range(const kgen_kernel *kernel, kgen_stream stream,
                              const kgen_range *ranges, void **arguments)
{
    KGEN_TRY(kgen_check_kernel(kernel));
    kgen_job job;
    kgen_footprint_cache footprints;
    begin_job(&job, &footprints, kernel, stream, NULL, arguments);
    return kgen_prefixed(kernel->name, launch_range(&job, ranges));
}

static bool is_within(kgen_dim3 dim, int64_t x, int64_t y, int64_t z)
{
    return dim.x >= 1 && dim.x <= x && dim.y >= 1 && dim.y <= y && dim.z >= 1 && dim.z <= z;
}

static kgen_status check_threads(const kgen_variant *variant, kgen_dim3 threads)
{
    if (!threads.x && !threads.y && !threads.z)
        return KGEN_OK;
    if (!is_within(threads, KGEN_BLOCK_LIMIT, KGEN_BLOCK_LIMIT, KGEN_BLOCK_Z_LIMIT))
        return KGEN_FAIL(KGEN_ERROR_SHAPE,
                         "a block of " DIM3_FORMAT
                         " threads is outside the limits, which are 1 x 1 x 1 to %d x %d x %d",
                         DIM3_VALUES(threads), KGEN_BLOCK_LIMIT, KGEN_BLOCK_LIMIT,
                         KGEN_BLOCK_Z_LIMIT);
    const uint32_t *fixed = variant->block;
    if (fixed[0] && !(variant->flags & KGEN_VARIANT_ANY_BLOCK) &&
        (threads.x != fixed[0] || threads.y != fixed[1] || threads.z != fixed[2]))
        return KGEN_FAIL(KGEN_ERROR_SHAPE,
                         "a block of " DIM3_FORMAT
                         " threads differs from the pragma's block(%u, %u, %u); leave out "
                         "kgen_threads, or add max_threads() to the pragma",
                         DIM3_VALUES(threads), fixed[0], fixed[1], fixed[2]);
    if (threads.x * threads.y * threads.z > variant->max_threads)
        return KGEN_FAIL(KGEN_ERROR_SHAPE,
                         "a block of " DIM3_FORMAT
                         " threads is above max_threads(%u); use a smaller block, or raise "
                         "max_threads() in the pragma",
                         DIM3_VALUES(threads), variant->max_threads);
    return KGEN_OK;
}

static kgen_status check_blocks(const kgen_job *job)
{
    const kgen_dim3 blocks = job->grid->blocks;
    const uint32_t *block = job->shape.block;
    const uint32_t *most = job->device->max_blocks;
    const uint64_t most_threads = job->device->max_threads_per_axis;
    if (!is_within(blocks, most[0], most[1], most[2]))
        return KGEN_FAIL(
            KGEN_ERROR_SHAPE,
            "a grid of " DIM3_FORMAT
            " blocks is outside the device's limits, which are 0 x 0 x 0 to %u x %u x %u",
            DIM3_VALUES(blocks), most[0], most[1], most[2]);
    if ((uint64_t)blocks.x * block[0] > most_threads ||
        (uint64_t)blocks.y * block[1] > most_threads ||
        (uint64_t)blocks.z * block[2] > most_threads)
        return KGEN_FAIL(KGEN_ERROR_SHAPE,
                         "a grid of " DIM3_FORMAT
                         " blocks of %u x %u x %u threads is above the device's limit of %" PRIu64
                         " threads along an axis; launch fewer blocks along that axis",
                         DIM3_VALUES(blocks), block[0], block[1], block[2], most_threads);
    return KGEN_OK;
}

static bool is_empty(kgen_dim3 blocks)
{
    return blocks.x >= 0 && blocks.y >= 0 && blocks.z >= 0 && (!blocks.x || !blocks.y || !blocks.z);
}

static kgen_status launch_grid(kgen_job *job)
{
    KGEN_TRY(kgen_current_device(&job->device));
    if (is_empty(job->grid->blocks))
        return kgen_check_stream(job->stream);
    KGEN_TRY(check_threads(last_variant(job), job->grid->threads));
    KGEN_TRY(choose_shape(job));
    if (kgen_volume(job->shape.block) % job->shape.variant->lanes != 0)
        return KGEN_FAIL(
            KGEN_ERROR_SHAPE,
            "a block of %u threads is not a multiple of lanes(%u); change the block's size",
            kgen_volume(job->shape.block), job->shape.variant->lanes);
    KGEN_TRY(check_blocks(job));
    return start(job);
}

kgen_status kgen_launch_grid(const kgen_kernel *kernel, kgen_stream stream, const kgen_grid *grid,
                             void **arguments)
{
    KGEN_TRY(kgen_check_kernel(kernel));
    kgen_job job;
    kgen_footprint_cache footprints;
    begin_job(&job, &footprints, kernel, stream, grid, arguments);
    return kgen_prefixed(kernel->name, launch_grid(&job));
}
