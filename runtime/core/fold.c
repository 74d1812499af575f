/* Folds the outer indices of a range with four to six indices into the grid's z axis.
 *
 * Each outer index is a digit of z, in a mixed-radix number whose bases are the indices' counts.
 * With counts of 2 and 3, z = 4 stands for the offsets (1, 1). The host finds the digits of each
 * piece's first plane, which needs 64-bit divisions. A thread then only adds its own offset, which
 * is below 2^31, and propagates the carries. */
#include "fold.h"

#include "error.h"

/* No offset is as large, so a longer index wraps at most once in a piece. */
static const uint64_t longest_period = UINT64_C(1) << 31;

kgen_status kgen_fold_box(kgen_job *job)
{
    uint64_t planes = 1;
    for (uint32_t axis = KGEN_FOLDED_AXIS; axis < job->kernel->rank; axis++)
        if (__builtin_mul_overflow(planes, kgen_index_count(job, axis), &planes))
            return KGEN_FAIL(
                KGEN_ERROR_RANGE,
                "the first %u ranges together have 2^64 indices or more; check their ends",
                job->kernel->rank - KGEN_FOLDED_AXIS);
    job->box.origin[KGEN_FOLDED_AXIS] = 0;
    job->box.extent[KGEN_FOLDED_AXIS] = planes;
    return KGEN_OK;
}

void kgen_fold_piece(const kgen_job *job, kgen_folded_piece *folded)
{
    uint64_t planes_before = (uint64_t)folded->piece.origin[KGEN_FOLDED_AXIS];
    for (uint32_t axis = KGEN_FOLDED_AXIS; axis < job->kernel->rank; axis++) {
        const uint64_t count = job->box.indices ? kgen_index_count(job, axis) : 1;
        const uint64_t digit = kgen_remainder(planes_before, count);
        const uint64_t period = kgen_min(count, longest_period);
        folded->outer[axis - KGEN_FOLDED_AXIS] =
            (kgen_outer_index){.first = (uint64_t)kgen_first_index(job, axis) + digit,
                               .count = count,
                               .reciprocal = kgen_divide(UINT64_MAX, period),
                               .phase = (uint32_t)(period - kgen_min(count - digit, period) + 1)};
        planes_before = kgen_divide(planes_before, count);
    }
}
