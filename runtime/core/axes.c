/* Launches a kernel with `reduce(op: p[subscript])`, such as a sum of each row.
 *
 * One launch makes all the calls. If several blocks have worked on the same result, each has left a
 * partial result in scratch, and a second launch of the same wrapper merges those. The counts have
 * 64 bits and blocks stride over the range, so it is never split into pieces. */
#include "axes.h"

#include "backend.h"
#include "resources.h"

enum { PARTIALS_ALIGNMENT = 256, MAX_PARTIAL_BYTES = 16 << 20 };

typedef struct axes_launch {
    kgen_axes_piece piece;
    uint32_t grid[KGEN_MAX_RANK];
    uint64_t results; /* with those of a column that lie outside the range */
    size_t partials_offset;
} axes_launch;

static void describe_range(const kgen_job *job, axes_launch *launch)
{
    kgen_axes_piece *piece = &launch->piece;
    const uint32_t vector = job->shape.variant->vector;
    *piece = (kgen_axes_piece){.targets = 1, .combined = 1, .skip = job->shape.skip};
    for (uint32_t axis = 0; axis < job->kernel->rank; axis++) {
        piece->count[axis] = kgen_count_along(job, axis);
        piece->origin[axis] = piece->count[axis] ? kgen_range_along(job, axis).begin : 0;
        if (axis > 0)
            *(kgen_is_kept(job, axis) ? &piece->targets : &piece->combined) *= piece->count[axis];
    }
    piece->columns = kgen_divide_up(piece->count[0] + piece->skip, vector);
    if (kgen_is_kept(job, 0))
        piece->targets *= piece->columns;
    if (!job->box.indices)
        piece->combined = 0;
    launch->results = piece->targets * (kgen_is_kept(job, 0) ? vector : 1);
}

static uint32_t within_device(const kgen_job *job, int axis, uint64_t blocks)
{
    const uint64_t most = kgen_min(job->device->max_blocks[axis],
                                   job->device->max_threads_per_axis / job->shape.block[axis]);
    return blocks ? (uint32_t)kgen_min(blocks, most) : 1;
}

static kgen_status choose_grid(const kgen_job *job, axes_launch *launch)
{
    const kgen_axes *axes = job->kernel->axes;
    uint64_t capacity = 0;
    uint64_t wanted[KGEN_MAX_RANK];
    KGEN_TRY(kgen_device_capacity(job, &capacity));
    kgen_fit_axes(job, capacity, &launch->piece, wanted);
    uint64_t parts = launch->results ? MAX_PARTIAL_BYTES / axes->partial_size / launch->results : 1;
    for (int axis = 1; axis < KGEN_MAX_RANK; axis++) {
        launch->grid[axis] = within_device(job, axis, kgen_min(wanted[axis], parts));
        parts /= launch->grid[axis];
    }
    /* Each block has a slot of scratch for the other reductions. */
    launch->grid[0] =
        within_device(job, 0, axes->has_scalars ? kgen_min(wanted[0], capacity) : wanted[0]);
    return KGEN_OK;
}

static kgen_status launch_all(const kgen_job *job, void *scratch, void *context)
{
    axes_launch *launch = context;
    kgen_axes_piece *piece = &launch->piece;
    const uint32_t parts = launch->grid[1] * launch->grid[2];
    piece->scratch = scratch;
    piece->partials = parts > 1 ? (char *)scratch + launch->partials_offset : NULL;
    job->arguments[0] = piece;
    KGEN_TRY(kgen_backend_launch(job, launch->grid));
    if (parts == 1)
        return KGEN_OK;
    piece->parts_to_merge = parts;
    const uint32_t grid[] = {within_device(job, 0, kgen_fit_merge(job, launch->results, piece)), 1,
                             1};
    return kgen_backend_launch(job, grid);
}

kgen_status kgen_run_axes(const kgen_job *job)
{
    const kgen_axes *axes = job->kernel->axes;
    axes_launch launch = {.grid = {1, 1, 1}};
    describe_range(job, &launch);
    if (!launch.results && !axes->has_scalars)
        return KGEN_OK;
    if (!(job->shape.variant->flags & KGEN_VARIANT_HOST_LOOP))
        KGEN_TRY(choose_grid(job, &launch));
    const size_t parts = (size_t)launch.grid[1] * launch.grid[2];
    if (parts == 1 && !axes->has_scalars)
        return launch_all(job, NULL, &launch);
    const size_t slots = axes->has_scalars ? 1 + launch.grid[0] * parts : 0;
    launch.partials_offset =
        KGEN_SCRATCH_HEADER +
        kgen_divide_up(slots * job->kernel->totals_size, PARTIALS_ALIGNMENT) * PARTIALS_ALIGNMENT;
    const size_t partial_bytes = parts > 1 ? parts * launch.results * axes->partial_size : 0;
    return kgen_reduce(job, launch.partials_offset + partial_bytes, launch_all, &launch);
}
