/* Chooses how many threads (lanes) share each index of a kernel, from the length of the loops that
 * they share. For softmax, a short row gets a few lanes of a warp, and a long row a whole block.
 *
 * Each lane should have about variant->items iterations. If there are too few indices to fill the
 * device that way, each index gets more lanes, up to the number that its loop can keep busy. */
#include "lanes.h"

#include "footprints.h"

enum {
    DEFAULT_LANES = 8,   /* for a length that is not known */
    BUSY_THREADS = 1024, /* on each multiprocessor */
    MAX_SINGLE_BATCH_LANES = 256,
    ROUNDS_PER_LANE = 6,
    MAX_ROUNDS = 1 << 24
};

/* The iterations of the kernel's longest loop; 0 if that is not known. */
static uint64_t longest_loop(const kgen_job *job)
{
    if (!job->kernel->rounds)
        return 0;
    kgen_interval indices[KGEN_MAX_INDICES];
    kgen_index_intervals(job, indices);
    const kgen_interval rounds = job->kernel->rounds(indices, job->arguments);
    if (kgen_is_empty(rounds))
        return 1;
    return kgen_is_bounded(rounds) ? kgen_min((uint64_t)rounds.high + 1, MAX_ROUNDS) : 0;
}

static uint64_t power_of_two_from(uint64_t value)
{
    return UINT64_C(1) << kgen_log_ceiling(value);
}

/* With fewer for each index, the device would be partly idle. */
static uint64_t lanes_to_fill_device(const kgen_job *job)
{
    return BUSY_THREADS * (uint64_t)job->device->info.multiprocessors / job->box.indices;
}

/* Up to a warp it is a power of two, and above that whole warps. */
static uint64_t wanted_lanes(const kgen_job *job, const kgen_variant *variant)
{
    const uint64_t rounds = longest_loop(job);
    if (!rounds)
        return DEFAULT_LANES;
    const uint64_t useful =
        kgen_divide_up(rounds, variant->vector > 1 ? variant->vector * KGEN_LANE_BATCH / 2 : 1);
    const uint64_t filling = lanes_to_fill_device(job);
    const uint64_t least = kgen_min(useful, filling > variant->lanes ? filling : variant->lanes);
    uint64_t lanes = kgen_divide_up(rounds, variant->items);
    if (lanes > MAX_SINGLE_BATCH_LANES && (variant->flags & KGEN_VARIANT_DOUBLE_BATCH))
        lanes = kgen_divide_up(lanes, 2);
    const uint64_t wanted = lanes > least ? lanes : least;
    const uint32_t warp = kgen_warp_size(job);
    return wanted <= warp ? power_of_two_from(wanted) : kgen_divide_up(wanted, warp) * warp;
}

bool kgen_shape_lanes(const kgen_job *job, const kgen_variant *variant, kgen_shape *shape)
{
    if (!job->box.indices)
        return false;
    const uint32_t warp = kgen_warp_size(job);
    uint64_t lanes = variant->block[0] ? variant->block[0] : wanted_lanes(job, variant);
    uint64_t members = 1;
    if (variant->flags & KGEN_VARIANT_BLOCK_OF_LANES) {
        lanes = kgen_min(lanes, variant->max_threads);
        if (lanes < warp)
            return false;
    } else {
        const bool has_next = variant[1].flags & KGEN_VARIANT_BLOCK_OF_LANES;
        if (lanes > warp && has_next)
            return false;
        while (lanes > warp || lanes > variant->max_threads)
            lanes = power_of_two_from(lanes) / 2;
        members = kgen_min(kgen_divide(variant->max_threads, lanes), job->box.extent[0]);
    }
    *shape = (kgen_shape){variant, .block = {(uint32_t)lanes, (uint32_t)members, 1},
                          .tile = {(uint32_t)members, 1, 1}};
    return true;
}

bool kgen_suits_length(const kgen_job *job, const kgen_variant *variant)
{
    const uint64_t rounds = job->box.indices ? longest_loop(job) : 0;
    if (!rounds)
        return false;
    const uint64_t lanes = variant->lanes;
    const bool is_idle = lanes_to_fill_device(job) >= lanes;
    if (lanes > job->kernel->variants[job->kernel->variant_count - 1].lanes)
        return rounds >= (is_idle ? lanes : ROUNDS_PER_LANE * lanes);
    return rounds <= (is_idle ? lanes : ROUNDS_PER_LANE * lanes);
}
