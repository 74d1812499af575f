/* Checks and launches a scan.
 *
 * In a scan, each block waits for status words that earlier blocks write to scratch, so those must
 * start as zero. They are cleared before each piece, on the same stream. A graph therefore clears
 * them on each replay, and it does not matter what another kernel left in the buffer. */
#include "scans.h"

#include "backend.h"
#include "footprints.h"

/* An unbounded subscript, such as the running count in out[*count], is assumed to include element
 * 0. */
static kgen_interval known_part(kgen_interval possible)
{
    return kgen_is_empty(possible) || kgen_is_bounded(possible) ? possible : (kgen_interval){0, 0};
}

static kgen_status check_pair(const kgen_job *job, uint32_t written, uint32_t other)
{
    const kgen_array *to = &job->kernel->arrays[written];
    const kgen_array *from = &job->kernel->arrays[other];
    const uintptr_t to_pointer = kgen_array_address(job, to);
    const uintptr_t from_pointer = kgen_array_address(job, from);
    const kgen_footprint *footprints = kgen_footprints(job);
    const kgen_interval stored = footprints[written].possible;
    const bool is_loaded = !(from->flags & KGEN_ARRAY_WRITTEN) || footprints[other].loaded > 0;
    const bool moves_within = to_pointer == from_pointer && !kgen_is_bounded(stored);
    if (!to_pointer || !from_pointer || !is_loaded || kgen_is_empty(stored) ||
        !(moves_within || kgen_overlap(to_pointer, known_part(stored), from_pointer,
                                       known_part(footprints[other].possible))))
        return KGEN_OK;
    if (!kgen_is_bounded(stored))
        return KGEN_FAIL(KGEN_ERROR_RACE,
                         "'%s' and '%s' overlap, and calls run in any order, so one may store an "
                         "element before another has loaded it; write to a second array",
                         to->name, from->name);
    if ((to->flags & KGEN_ARRAY_STORED_EARLY) && !(from->flags & KGEN_ARRAY_READ_FIRST))
        return KGEN_FAIL(KGEN_ERROR_RACE,
                         "'%s' and '%s' overlap, and the final call may load from '%s' what it has "
                         "just stored; to scan in place, load into a local variable before any "
                         "store",
                         to->name, from->name, from->name);
    return KGEN_OK;
}

kgen_status kgen_check_scan(const kgen_job *job)
{
    const kgen_kernel *kernel = job->kernel;
    for (uint32_t written = 0; written < kernel->array_count; written++)
        for (uint32_t other = 0; other < kernel->array_count; other++)
            if (other != written && (kernel->arrays[written].flags & KGEN_ARRAY_WRITTEN))
                KGEN_TRY(check_pair(job, written, other));
    return KGEN_OK;
}

static size_t slot_bytes(const kgen_job *job)
{
    const size_t words = kgen_divide_up(job->kernel->totals_size, sizeof(uint32_t));
    return kgen_divide_up(words * sizeof(uint64_t), KGEN_SCAN_SLOT_UNIT) * KGEN_SCAN_SLOT_UNIT;
}

static size_t status_bytes(const kgen_job *job, uint32_t blocks)
{
    enum { BLOCKS_PER_EXTRA_SLOT = 16 };
    return ((size_t)blocks + blocks / BLOCKS_PER_EXTRA_SLOT) * slot_bytes(job);
}

/* After the wrapper's slots, each argument has a spare one. */
static size_t spare_offset(const kgen_job *job, const kgen_split *split, uint32_t argument)
{
    return (1 + argument) * slot_bytes(job) + status_bytes(job, split->largest_grid[0]);
}

size_t kgen_scan_bytes(const kgen_job *job, const kgen_split *split)
{
    return spare_offset(job, split, job->kernel->argument_count);
}

/* Whether the function may also access the result's memory. For example, it may read the length of
 * a list, which the result then replaces. */
static bool is_touched_result(const kgen_job *job, uint32_t argument)
{
    const kgen_kernel *kernel = job->kernel;
    if (kernel->arguments[argument].kind != KGEN_ARGUMENT_RESULT)
        return false;
    const uintptr_t result = (uintptr_t)kgen_pointer_argument(job, argument);
    const kgen_interval bytes = {0, (int64_t)kernel->arguments[argument].element_size - 1};
    for (uint32_t n = 0; n < kernel->array_count; n++)
        if (kgen_overlap(result, bytes, kgen_array_address(job, &kernel->arrays[n]),
                         known_part(kgen_footprints(job)[n].possible)))
            return true;
    return kernel->touches_other_memory;
}

static kgen_status run_pieces(const kgen_job *job, kgen_split *split, char *slots)
{
    char *statuses = slots + slot_bytes(job);
    job->arguments[0] = &split->piece;
    do {
        const uint32_t blocks = split->grid[0];
        if (blocks > 1)
            KGEN_TRY(kgen_backend_memset(job->stream, statuses, 0, status_bytes(job, blocks)));
        KGEN_TRY(kgen_backend_launch(job, split->grid));
    } while (kgen_split_next(split, job));
    return KGEN_OK;
}

/* A wrapper stores the totals while final calls still run. A result that those may touch goes to a
 * spare slot, and is copied to its place afterwards. */
kgen_status kgen_run_scan(const kgen_job *job, kgen_split *split)
{
    const uint32_t count = job->kernel->argument_count;
    char *slots = (char *)split->piece.scratch + KGEN_SCRATCH_HEADER;
    void *spares[count];
    void *arguments[count];
    for (uint32_t n = 0; n < count; n++) {
        spares[n] = is_touched_result(job, n) ? slots + spare_offset(job, split, n) : NULL;
        arguments[n] = spares[n] ? &spares[n] : job->arguments[n];
    }
    kgen_job redirected = *job;
    redirected.arguments = arguments;
    KGEN_TRY(run_pieces(&redirected, split, slots));
    for (uint32_t n = 0; n < count; n++)
        if (spares[n])
            KGEN_TRY(kgen_backend_copy(job->stream, kgen_pointer_argument(job, n), spares[n],
                                       job->kernel->arguments[n].element_size));
    return KGEN_OK;
}
