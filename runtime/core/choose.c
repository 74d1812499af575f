/* Picks the variant that a launch uses, and its block shape.
 *
 * A kernel lists its variants from the fastest to the most general, and a launch takes the first
 * whose conditions hold. For saxpy, that is the one with 16-byte loads if the range is large and
 * the arrays are aligned and disjoint. The last variant has no conditions. The flags in
 * <kgen/abi.h> state each condition, and the cheapest are tested first. */
#include "choose.h"

#include "fold.h"
#include "footprints.h"
#include "lanes.h"
#include "resources.h"

#include <string.h>

/* A longer axis counts as this long, so that sums cannot overflow. */
static const uint64_t max_extent = UINT64_C(1) << 62;

static inline uint32_t items_along(const kgen_job *job, const kgen_variant *variant, int axis)
{
    const uint32_t own = axis == 0 ? variant->sweep : axis == 1 ? variant->rows : 1;
    return (uint32_t)axis + 1 == kgen_box_rank(job)
               ? (uint32_t)kgen_divide(variant->items, (uint64_t)variant->sweep * variant->rows)
               : own;
}

static bool find_skip(const kgen_job *job, const kgen_variant *variant, uint32_t *skip)
{
    for (int axis = 0; axis < KGEN_MAX_RANK; axis++)
        if (job->box.extent[axis] < (axis ? items_along(job, variant, axis) : 1))
            return false;
    kgen_interval indices[KGEN_MAX_INDICES];
    kgen_index_intervals(job, indices);
    const uint32_t skips = variant->skips(indices, job->arguments) & ((1U << variant->vector) - 1);
    *skip = skips ? (uint32_t)__builtin_ctz(skips) : 0;
    return skips != 0;
}

static uint64_t slots_along(const kgen_job *job, uint32_t skip, int axis)
{
    return kgen_min(job->box.extent[axis], max_extent) + (axis == 0 ? skip : 0);
}

static bool needs_large(const kgen_job *job, const kgen_variant *variant)
{
    return (variant->flags & KGEN_VARIANT_LARGE) && job->kernel->rank;
}

static inline bool is_too_small(const kgen_job *job, const kgen_variant *variant)
{
    const uint64_t multiprocessors = (uint64_t)job->device->info.multiprocessors;
    return job->box.indices < variant->min_indices_per_sm * multiprocessors &&
           needs_large(job, variant);
}

/* Whether at least 3/4 of the slots in the launch's tiles are inside the range. */
static bool fills_tiles(const kgen_job *job, const kgen_shape *shape)
{
    if (job->kernel->axes) /* its tiles are fitted to the range */
        return true;
    double real = 4;
    double slots = 3;
    for (int axis = 0; axis < (int)kgen_box_rank(job); axis++) {
        /* Items along z gain only where they are adjacent values of one index. */
        const bool is_one_index =
            axis == KGEN_FOLDED_AXIS && items_along(job, shape->variant, axis) > 1;
        const uint64_t count = is_one_index
                                   ? kgen_min(kgen_index_count(job, KGEN_FOLDED_AXIS), max_extent)
                                   : slots_along(job, 0, axis);
        const uint64_t tiles = kgen_divide_up(count + (axis ? 0 : shape->skip), shape->tile[axis]);
        real *= (double)(int64_t)count;
        slots *= (double)(int64_t)(tiles * shape->tile[axis]);
    }
    return real >= slots;
}

KGEN_NOINLINE static void fit_block(const kgen_job *job, kgen_shape *shape)
{
    const kgen_variant *variant = shape->variant;
    uint64_t slots[KGEN_MAX_RANK];
    for (int axis = 0; axis < KGEN_MAX_RANK; axis++)
        slots[axis] =
            kgen_divide_up(slots_along(job, shape->skip, axis), items_along(job, variant, axis));
    kgen_fit_block(slots, variant->max_threads, variant->lanes, shape->block);
    if (kgen_is_folded(job) && variant->lanes == 1)
        kgen_fit_short_rows(slots, variant->max_threads, kgen_warp_size(job), shape->block);
}

static inline void shape_kernel(const kgen_job *job, kgen_shape *shape)
{
    const kgen_variant *variant = shape->variant;
    if (variant->flags & KGEN_VARIANT_HOST_LOOP) {
        for (int axis = 0; axis < KGEN_MAX_RANK; axis++)
            shape->block[axis] = shape->tile[axis] = 1;
        return;
    }
    if (variant->block[0])
        memcpy(shape->block, variant->block, sizeof shape->block);
    else
        fit_block(job, shape);
    for (int axis = 0; axis < KGEN_MAX_RANK; axis++)
        shape->tile[axis] = shape->block[axis] * items_along(job, variant, axis);
    shape->tile[0] >>= __builtin_ctz(variant->lanes);
}

/* The grid's threads have been checked against the kernel's last variant. */
KGEN_NOINLINE static void shape_team(const kgen_job *job, kgen_shape *shape)
{
    const kgen_variant *variant = shape->variant;
    const kgen_dim3 threads = job->grid->threads;
    const uint32_t asked[] = {(uint32_t)threads.x, (uint32_t)threads.y, (uint32_t)threads.z};
    const uint32_t row[] = {variant->max_threads, 1, 1};
    memcpy(shape->block, threads.x ? asked : variant->block[0] ? variant->block : row, sizeof row);
}

static inline void shape_job(const kgen_job *job, const kgen_variant *variant, kgen_shape *shape)
{
    shape->variant = variant;
    if (job->kernel->rank)
        shape_kernel(job, shape);
    else
        shape_team(job, shape);
}

static uint32_t row_skip(const kgen_job *job, const kgen_variant *variant)
{
    if (!(variant->flags & KGEN_VARIANT_ALIGN_ROWS))
        return 0;
    return (uint32_t)((uint64_t)job->box.origin[0] % KGEN_ROW_ALIGNMENT);
}

/* Tests the variant's conditions, and fills in `shape`. Callers test the range's size first,
 * because that is the condition that fails most often. */
KGEN_NOINLINE static bool try_variant(const kgen_job *job, const kgen_variant *variant,
                                      kgen_shape *shape)
{
    if (variant->architecture && strcmp(variant->architecture, job->device->info.architecture) != 0)
        return false;
    if (variant->flags & KGEN_VARIANT_LANE_LOOPS)
        return kgen_shape_lanes(job, variant, shape) &&
               (!(variant->flags & KGEN_VARIANT_DISJOINT) || kgen_is_disjoint(job, variant)) &&
               !((variant->flags & KGEN_VARIANT_FAR_ORIGIN) &&
                 kgen_has_window_in_memory(job, variant));
    if (variant->lanes > kgen_warp_size(job) ||
        ((variant->flags & KGEN_VARIANT_BY_LENGTH) && !kgen_suits_length(job, variant)))
        return false;
    shape->skip = row_skip(job, variant);
    if (variant->skips && !find_skip(job, variant, &shape->skip))
        return false;
    shape_job(job, variant, shape);
    const bool fits = job->kernel->rank ? job->box.indices && (!needs_large(job, variant) ||
                                                               fills_tiles(job, shape))
                                        : kgen_volume(shape->block) % variant->lanes == 0;
    /* Last, because it costs the most. */
    return fits && (!(variant->flags & KGEN_VARIANT_DISJOINT) || kgen_is_disjoint(job, variant)) &&
           !((variant->skips || job->kernel->axes) && kgen_has_window_in_memory(job, variant));
}

void kgen_choose(kgen_job *job)
{
    kgen_shape *shape = &job->shape;
    const kgen_variant *last = &job->kernel->variants[job->kernel->variant_count - 1];
    for (const kgen_variant *variant = job->kernel->variants; variant != last; variant++)
        if (!is_too_small(job, variant) && !variant->candidate && try_variant(job, variant, shape))
            return;
    shape->skip = row_skip(job, last);
    shape_job(job, last, shape);
}

static bool belongs_to(const kgen_variant *variant, const char *candidate)
{
    if (!candidate)
        return !variant->candidate && !variant->architecture;
    return variant->candidate && strcmp(variant->candidate, candidate) == 0;
}

bool kgen_choose_candidate(const kgen_job *job, const char *candidate, kgen_shape *shape)
{
    for (uint32_t n = 0; n < job->kernel->variant_count; n++) {
        const kgen_variant *variant = &job->kernel->variants[n];
        if (belongs_to(variant, candidate) && !is_too_small(job, variant) &&
            try_variant(job, variant, shape))
            return true;
    }
    return false;
}
