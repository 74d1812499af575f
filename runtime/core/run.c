/* Launches a job whose variant and block have been chosen.
 *
 * A team is one grid. A kernel's range is usually one grid too, and kgen_run handles that case
 * directly. Otherwise split.c cuts the range into pieces, which are launched in order. A reduction
 * goes through kgen_reduce, which provides its scratch memory and delivers its results. */
#include "axes.h"
#include "backend.h"
#include "cooperative.h"
#include "resources.h"
#include "results.h"
#include "scans.h"
#include "scratch.h"
#include "split.h"
#include "tails.h"

#include <inttypes.h>

/* Each block of a reduction has a slot of scratch, so these bound the blocks of a piece. */
enum { MAX_REDUCING_BLOCKS = 65536, MAX_SLOT_BYTES = 16 << 20, MIN_REDUCING_BLOCKS = 1024 };

static kgen_status block_budget(const kgen_job *job, uint64_t *blocks)
{
    const uint32_t flags = job->shape.variant->flags;
    if (flags & KGEN_VARIANT_HOST_LOOP) {
        *blocks = 1;
    } else if (flags & KGEN_VARIANT_STRIDES) {
        return kgen_device_capacity(job, blocks);
    } else if (job->kernel->totals_size && !(flags & KGEN_VARIANT_ONE_GRID)) {
        const uint64_t slots = MAX_SLOT_BYTES / job->kernel->totals_size;
        *blocks = kgen_min(MIN_REDUCING_BLOCKS + slots, MAX_REDUCING_BLOCKS);
    } else {
        *blocks = INT64_MAX;
    }
    return KGEN_OK;
}

static kgen_status run_pieces(const kgen_job *job, kgen_split *split)
{
    job->arguments[0] = &split->piece;
    do
        KGEN_TRY(kgen_backend_launch(job, split->grid));
    while (kgen_split_next(split, job));
    return KGEN_OK;
}

static kgen_status reduce_pieces(const kgen_job *job, void *scratch, void *context)
{
    kgen_split *split = context;
    split->piece.scratch = scratch;
    return scratch && kgen_is_scan(job) ? kgen_run_scan(job, split) : run_pieces(job, split);
}

static kgen_status reduce_in(kgen_scratch *scratch, const kgen_job *job, kgen_results *results,
                             kgen_launch_callback *launch, void *context)
{
    void *staging = NULL;
    if (results->staged_bytes)
        KGEN_TRY(kgen_scratch_staging(scratch, results->staged_bytes, &staging));
    kgen_results_redirect(results, job, staging);
    KGEN_TRY(launch(job, kgen_scratch_memory(scratch), context));
    if (staging) {
        KGEN_TRY(kgen_backend_stream_sync(job->stream));
        kgen_results_copy_out(results, job);
    }
    return KGEN_OK;
}

kgen_status kgen_reduce(const kgen_job *job, size_t bytes, kgen_launch_callback *launch,
                        void *context)
{
    bool capturing = false;
    KGEN_TRY(kgen_backend_capturing(job->stream, &capturing));
    KGEN_TRY(kgen_results_check(job, capturing));
    if (kgen_is_scan(job))
        KGEN_TRY(kgen_check_scan(job));
    if (job->shape.variant->flags & KGEN_VARIANT_HOST_LOOP)
        return launch(job, NULL, context);

    kgen_result each[job->kernel->argument_count];
    kgen_results results = kgen_results_locate(job, each);
    kgen_scratch *scratch = NULL;
    KGEN_TRY(kgen_scratch_acquire(job, bytes, capturing, &scratch));
    const kgen_status status = reduce_in(scratch, job, &results, launch, context);
    if (capturing)
        return status;
    if (status != KGEN_OK) {
        kgen_scratch_discard(scratch);
        return status;
    }
    return kgen_scratch_release(scratch, job->stream);
}

KGEN_NOINLINE static kgen_status run_split(const kgen_job *job)
{
    if (job->kernel->axes)
        return kgen_run_axes(job);
    uint64_t max_blocks = 0;
    KGEN_TRY(block_budget(job, &max_blocks));
    kgen_split split;
    kgen_split_first(&split, job, max_blocks);
    if (!split.piece.is_last && (job->shape.variant->flags & KGEN_VARIANT_ONE_GRID))
        return KGEN_FAIL(
            KGEN_ERROR_SHAPE,
            "the range needs more than one grid, so blockIdx and gridDim would not cover all of "
            "it; add a kgen_team parameter, and use its league_rank and league_size instead");
    if (!job->kernel->totals_size)
        return run_pieces(job, &split);
    const size_t slots = 1 + (size_t)kgen_volume(split.largest_grid);
    const size_t bytes =
        kgen_is_scan(job) ? kgen_scan_bytes(job, &split) : slots * job->kernel->totals_size;
    return kgen_reduce(job, KGEN_SCRATCH_HEADER + bytes, reduce_pieces, &split);
}

KGEN_NOINLINE static kgen_status check_whole_tiles(const kgen_job *job)
{
    for (int axis = 0; axis < KGEN_MAX_RANK; axis++)
        if (job->box.extent[axis] % job->shape.tile[axis] && kgen_tail_matters(job, axis, 1))
            return KGEN_FAIL(KGEN_ERROR_SHAPE,
                             "%" PRIu64 " indices do not fill blocks of %u, and the threads past "
                             "the end would store to the last element again; test the parameter of "
                             "active() before the store that 'kgen --explain' names",
                             job->box.extent[axis], job->shape.tile[axis]);
    return KGEN_OK;
}

kgen_status kgen_run(const kgen_job *job)
{
    const uint32_t flags = job->shape.variant->flags;
    /* A wrapper with launch bounds and no dynamic shared memory always fits, so it needs no
     * check. */
    if (job->shared_bytes || (flags & (KGEN_VARIANT_UNBOUNDED | KGEN_VARIANT_OWN_ENTRY)))
        KGEN_TRY(kgen_check_resources(job));
    if (job->grid) {
        if (flags & (KGEN_VARIANT_COOPERATIVE | KGEN_VARIANT_CLUSTERS))
            KGEN_TRY(kgen_check_cooperative(job));
        const kgen_dim3 blocks = job->grid->blocks;
        const uint32_t grid[] = {(uint32_t)blocks.x, (uint32_t)blocks.y, (uint32_t)blocks.z};
        return kgen_backend_launch(job, grid);
    }
    if (flags & KGEN_VARIANT_WHOLE_TILES)
        KGEN_TRY(check_whole_tiles(job));
    kgen_piece piece;
    uint32_t grid[KGEN_MAX_RANK];
    if (job->kernel->totals_size || (flags & (KGEN_VARIANT_STRIDES | KGEN_VARIANT_HOST_LOOP)) ||
        !kgen_split_whole(job, &piece, grid))
        return run_split(job);
    job->arguments[0] = &piece;
    return kgen_backend_launch(job, grid);
}
