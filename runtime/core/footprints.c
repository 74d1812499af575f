/* Evaluates a launch's footprints, and tells whether they are disjoint.
 *
 * A footprint is the interval of bytes that a launch can reach from one array's pointer. Generated
 * code computes it from the range and the arguments: for `x[i + 1]` on floats and the range
 * [0, 10), it is bytes 4 to 43. That is done at most once for a launch, into the launch's own
 * stack frame, and only if a pair of arrays, the bounds check or the profile needs it. */
#include "footprints.h"

#include "fold.h"

void kgen_index_intervals(const kgen_job *job, kgen_interval indices[KGEN_MAX_INDICES])
{
    for (uint32_t axis = 0; axis < job->kernel->rank; axis++)
        indices[axis] = (kgen_interval){kgen_first_index(job, axis), kgen_last_index(job, axis)};
}

static void evaluate(const kgen_job *job, kgen_footprint *footprints)
{
    kgen_clear_footprints(job->kernel, footprints);
    if (!job->box.indices || !job->kernel->array_count)
        return;
    kgen_interval indices[KGEN_MAX_INDICES];
    kgen_index_intervals(job, indices);
    job->kernel->footprints(indices, job->arguments, footprints);
}

const kgen_footprint *kgen_footprints(const kgen_job *job)
{
    kgen_footprint_cache *cache = job->footprints;
    if (!cache->is_filled)
        evaluate(job, cache->each);
    cache->is_filled = true;
    return cache->each;
}

/* Unsigned sums wrap as addresses do, so no offset or length is too large. */
bool kgen_overlap(uint64_t a_pointer, kgen_interval a, uint64_t b_pointer, kgen_interval b)
{
    if (kgen_is_empty(a) || kgen_is_empty(b))
        return false;
    if (!kgen_is_bounded(a) || !kgen_is_bounded(b))
        return true;
    const uint64_t a_first = a_pointer + (uint64_t)a.low;
    const uint64_t b_first = b_pointer + (uint64_t)b.low;
    return b_first - a_first <= kgen_distance(a) || a_first - b_first <= kgen_distance(b);
}

static bool meets_another(const kgen_job *job, const kgen_variant *variant, uint32_t written)
{
    const kgen_array *arrays = job->kernel->arrays;
    const uint64_t pointer = kgen_array_address(job, &arrays[written]);
    if (!pointer)
        return false;
    for (uint32_t other = 0; other < job->kernel->array_count; other++) {
        const uint32_t flags = arrays[other].flags;
        /* A pair of written arrays is compared once. */
        if ((flags & KGEN_ARRAY_RESTRICT) || ((flags & KGEN_ARRAY_WRITTEN) && other <= written))
            continue;
        const uint64_t other_pointer = kgen_array_address(job, &arrays[other]);
        const bool is_in_place = other_pointer == pointer &&
                                 (variant->flags & KGEN_VARIANT_IN_PLACE) &&
                                 (flags & KGEN_ARRAY_READ_FIRST) &&
                                 arrays[other].element_size == arrays[written].element_size;
        if (!other_pointer || is_in_place)
            continue;
        const kgen_footprint *footprints = kgen_footprints(job);
        if (kgen_overlap(pointer, footprints[written].possible, other_pointer,
                         footprints[other].possible))
            return true;
    }
    return false;
}

bool kgen_is_disjoint(const kgen_job *job, const kgen_variant *variant)
{
    if (job->box.indices <= 1 && !(variant->flags & KGEN_VARIANT_LANE_LOOPS))
        return false;
    for (uint32_t n = 0; n < job->kernel->array_count; n++) {
        const uint32_t flags = job->kernel->arrays[n].flags;
        if ((flags & KGEN_ARRAY_WRITTEN) && !(flags & KGEN_ARRAY_RESTRICT) &&
            meets_another(job, variant, n))
            return false;
    }
    return true;
}
