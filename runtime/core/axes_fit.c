/* Divides a reduction along some axes among threads and blocks. <kgen/axes.h> defines the terms.
 *
 * There are three cases: fit_rows if x is combined (as in a sum of each row), fit_short_rows if
 * there are also very many short rows, and fit_columns if x is kept. Thread counts are powers of
 * two, held as their logarithms ("bits"). A group is the loads that one thread issues together.
 *
 * Merging partial results costs time, and a thread is efficient only with whole groups. So a target
 * gets only as many threads as it can keep busy, unless the device would then be partly idle. It
 * gets several blocks only if one block for each target does not fill the device. bench/rows
 * measures these choices. */
#include "axes.h"

enum {
    /* Logarithms of the fewest threads along x, which together load whole sectors or lines. */
    ROW_BITS = 2,
    SHORT_ROW_BITS = 4,
    WINDOW_COLUMN_BITS = 4,
    CALL_COLUMN_BITS = 5,
    GROUPS_IN_SHORT_ROW = 8,
    WINDOWS_WORTH_A_THREAD = 8,
    CALLS_WORTH_A_THREAD = 32,
    GROUPS_WORTH_A_PART = 8,
    WAVES = 4 /* of blocks; with fewer, the last leaves the device idle for long */
};

static uint32_t bits_within(uint64_t count)
{
    return (uint32_t)kgen_log_floor(count);
}

static uint32_t bits_covering(uint64_t count)
{
    return (uint32_t)kgen_log_ceiling(count);
}

static uint32_t between(uint32_t bits, uint32_t low, uint32_t high)
{
    return (uint32_t)kgen_min(bits > low ? bits : low, high);
}

typedef struct fitting {
    kgen_axes_piece *piece;
    uint32_t block_bits;
    uint32_t vector, group;
    uint64_t capacity;
} fitting;

/* The logarithm of the threads for each target with which the targets fill the device. */
static uint32_t filling_bits(const fitting *fit, uint64_t waves)
{
    const uint64_t threads = waves * fit->capacity << fit->block_bits;
    return bits_covering(threads / (fit->piece->targets ? fit->piece->targets : 1));
}

static uint64_t parts_for(uint64_t wanted, uint64_t steps, uint64_t steps_in_part)
{
    const uint64_t parts = kgen_min(wanted, steps / steps_in_part);
    return parts ? parts : 1;
}

static void fit_rows(const fitting *fit, uint64_t grid[KGEN_MAX_RANK])
{
    kgen_axes_piece *piece = fit->piece;
    const uint32_t all = fit->block_bits;
    const uint64_t share = fit->vector > 1 ? WINDOWS_WORTH_A_THREAD : CALLS_WORTH_A_THREAD;
    const uint32_t filling = filling_bits(fit, 1);
    piece->x_bits = between(bits_within(piece->columns / share),
                            between(filling, ROW_BITS, bits_covering(piece->columns)), all);
    const uint32_t sharing =
        between(bits_within(piece->columns * piece->combined / share), filling, all);
    piece->combined_bits =
        between(sharing, piece->x_bits, piece->x_bits + bits_covering(piece->combined)) -
        piece->x_bits;
    grid[0] = kgen_divide_up(piece->targets,
                             1U << (fit->block_bits - piece->x_bits - piece->combined_bits));
    const uint64_t wanted = grid[0] ? fit->capacity / grid[0] : 1;
    const uint64_t groups = piece->columns / fit->group >> piece->x_bits;
    grid[1] = parts_for(wanted, piece->combined >> piece->combined_bits,
                        kgen_divide_up(GROUPS_WORTH_A_PART, groups ? groups : 1));
    grid[2] = parts_for(wanted / grid[1], piece->combined ? groups : 0, GROUPS_WORTH_A_PART);
}

static bool has_short_rows(const kgen_job *job, const fitting *fit)
{
    const kgen_axes_piece *piece = fit->piece;
    const kgen_axes *axes = job->kernel->axes;
    const uint64_t filling = fit->capacity * fit->group << (fit->block_bits - SHORT_ROW_BITS);
    return axes->kept == (1U << job->kernel->rank) - 2 && fit->group > 1 &&
           axes->partial_size * fit->group <= KGEN_MAX_SHORT_ROW_BYTES && piece->combined &&
           piece->columns <= GROUPS_IN_SHORT_ROW * (uint64_t)fit->group &&
           piece->targets >= filling && piece->columns * fit->vector == piece->count[0];
}

static void fit_short_rows(const fitting *fit, uint64_t grid[KGEN_MAX_RANK])
{
    kgen_axes_piece *piece = fit->piece;
    piece->x_bits = between(bits_within(piece->columns), 0, SHORT_ROW_BITS);
    const uint32_t in_block = fit->group << (fit->block_bits - piece->x_bits);
    piece->short_rows = piece->targets / in_block * in_block;
    /* Without windows, a block would do too little work to be worth starting, so each strides. */
    grid[0] = kgen_min(piece->targets / in_block, fit->vector > 1 ? UINT64_MAX : 2 * fit->capacity);
    grid[1] = grid[2] = 1;
}

static void fit_columns(const fitting *fit, uint64_t grid[KGEN_MAX_RANK])
{
    kgen_axes_piece *piece = fit->piece;
    const uint32_t all = fit->block_bits;
    const bool has_windows = fit->vector > 1;
    const uint32_t narrowest = between(bits_covering(piece->targets), 0,
                                       has_windows ? WINDOW_COLUMN_BITS : CALL_COLUMN_BITS);
    const uint32_t useful =
        (uint32_t)kgen_min(filling_bits(fit, WAVES), bits_within(piece->combined / fit->group));
    piece->combined_bits =
        between(useful, all - between(bits_covering(piece->targets), 0, all), all - narrowest);
    piece->x_bits = all - piece->combined_bits;
    grid[0] = kgen_divide_up(piece->targets, 1U << piece->x_bits);
    /* With windows, filling a third of the device is faster than more parts and a second launch. */
    const bool is_enough = !grid[0] || (has_windows && 3 * grid[0] > fit->capacity);
    grid[1] = parts_for(is_enough ? 1 : fit->capacity / grid[0],
                        piece->combined / fit->group >> piece->combined_bits, GROUPS_WORTH_A_PART);
    grid[2] = 1;
}

void kgen_fit_axes(const kgen_job *job, uint64_t capacity, kgen_axes_piece *piece,
                   uint64_t grid[KGEN_MAX_RANK])
{
    const kgen_variant *variant = job->shape.variant;
    const fitting fit = {piece, bits_within(variant->max_threads), variant->vector,
                         variant->items / variant->vector, capacity};
    if (kgen_is_kept(job, 0))
        fit_columns(&fit, grid);
    else if (has_short_rows(job, &fit))
        fit_short_rows(&fit, grid);
    else
        fit_rows(&fit, grid);
}

/* The parts are few and already in the cache, so each thread gets only one batch of loads. */
uint64_t kgen_fit_merge(const kgen_job *job, uint64_t results, kgen_axes_piece *piece)
{
    enum { PARTS_OF_A_THREAD = 4 };
    const uint32_t all = bits_within(job->shape.variant->max_threads);
    piece->combined_bits =
        between(bits_covering(piece->parts_to_merge / PARTS_OF_A_THREAD), 0, all);
    piece->x_bits = all - piece->combined_bits;
    return kgen_divide_up(results, 1U << piece->x_bits);
}
