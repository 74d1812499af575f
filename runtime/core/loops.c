/* Runs a loop under `#pragma kgen for`. It turns the bounds of each loop of the nest into a range,
 * launches the loop's kernel, and waits for it unless the pragma names a stream.
 *
 * `for (i = 2; i < 10; i++)` becomes the range [2, 10). With a step such as 3, the range counts the
 * iterations instead, [0, 3), and the kernel computes i. A loop that would behave differently from
 * the serial one, such as one whose counter overflows, is refused. Without a `status` clause, any
 * failure prints a message and aborts. */
#include "aliases.h"
#include "preconditions.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* Holds any difference of two 64-bit values. */
__extension__ typedef __int128 int128;

static int128 widened(kgen_word word, bool is_signed)
{
    return is_signed ? (int128)(int64_t)word : (int128)word;
}

KGEN_NOINLINE static kgen_status general_range_of(const kgen_loop_level *level,
                                                  kgen_loop_bounds bounds, kgen_range *range)
{
    const bool is_signed = level->limits.min < 0;
    const int128 first = widened(bounds.kgen_first, is_signed);
    const int128 limit = widened(bounds.kgen_limit, !(level->flags & KGEN_LEVEL_UNSIGNED_TEST));
    const int128 step =
        (level->flags & KGEN_LEVEL_SUBTRACTS ? -1 : 1) * widened(bounds.kgen_step, true);
    const int128 direction = level->flags & KGEN_LEVEL_DESCENDS ? -1 : 1;
    const int128 distance = direction * (limit - first) + !!(level->flags & KGEN_LEVEL_INCLUSIVE);
    if (direction * step <= 0 || distance <= 0)
        return KGEN_FAIL(KGEN_ERROR_RANGE,
                         "'%s' starts at %" PRId64 " and steps by %" PRId64
                         ", so it never reaches its limit of %" PRId64
                         "; check the loop's step and condition",
                         level->counter, (int64_t)first, (int64_t)step, (int64_t)limit);
    const bool counts_rounds = level->flags & KGEN_LEVEL_COUNTS_ROUNDS;
    const int128 rounds = counts_rounds ? (distance - 1) / (direction * step) + 1 : distance;
    const int128 after = first + rounds * step;
    const int128 least = level->flags & KGEN_LEVEL_UNSIGNED_TEST ? 0 : level->limits.min;
    const int128 longest = level->limits.max > INT32_MAX ? level->limits.max : INT32_MAX;
    if (first < least || first >= INT64_MAX || after < least || after > level->limits.max ||
        (counts_rounds && direction * (after - step - first) > longest))
        return KGEN_FAIL(KGEN_ERROR_RANGE,
                         "'%s' would overflow on its way from %" PRId64 " to its limit of %" PRId64
                         "; give it and its limit a wider signed type",
                         level->counter, (int64_t)first, (int64_t)limit);
    *range = counts_rounds   ? kgen_upto((int64_t)rounds)
             : direction > 0 ? kgen_span((int64_t)first, (int64_t)after)
                             : kgen_span((int64_t)after + 1, (int64_t)first + 1);
    return KGEN_OK;
}

/* Handles `i++` with `<` inline. The other cases are kept out of the launch path: see
 * KGEN_NOINLINE. */
static kgen_status range_of(const kgen_loop_level *level, kgen_loop_bounds bounds,
                            kgen_range *range)
{
    *range = (kgen_range){(int64_t)bounds.kgen_first, (int64_t)bounds.kgen_limit};
    const bool is_plain =
        !level->flags && range->begin < range->end && range->end <= level->limits.max;
    return is_plain ? KGEN_OK : general_range_of(level, bounds, range);
}

KGEN_NOINLINE static kgen_status check_variables(const kgen_loop *loop, const kgen_range *ranges,
                                                 const volatile void *const *values)
{
    for (uint32_t n = 0; n < loop->variable_count; n++) {
        const kgen_loop_variable *variable = &loop->variables[n];
        if (variable->can_start && !variable->can_start(values[n]))
            return KGEN_FAIL(KGEN_ERROR_ARGUMENT,
                             "'%s' starts as a value that its reduction cannot continue from; do "
                             "not start min or max from NaN, and start && and || from 0 or 1",
                             variable->name);
    }
    return kgen_check_aliases(loop, ranges, values);
}

static kgen_status start(const kgen_loop *loop, kgen_stream stream, const kgen_loop_bounds *bounds,
                         const volatile void *const *values)
{
    kgen_range ranges[KGEN_MAX_INDICES];
    for (uint32_t n = 0; n < loop->kernel->rank; n++)
        KGEN_TRY(range_of(&loop->levels[n], bounds[n], &ranges[n]));
    if (loop->flags & KGEN_LOOP_CHECKS_VARIABLES)
        KGEN_TRY(check_variables(loop, ranges, values));
    KGEN_TRY(loop->launch(stream, ranges, values));
    return loop->flags & KGEN_LOOP_HAS_STREAM ? KGEN_OK : kgen_backend_stream_sync(stream);
}

int kgen_run_loop(const kgen_loop *loop, void *stream, const kgen_loop_bounds *bounds,
                  const volatile void *const *values)
{
    kgen_status status = kgen_check_kernel(loop->kernel);
    if (status == KGEN_OK)
        status = kgen_prefixed(loop->kernel->name, start(loop, stream, bounds, values));
    if (status == KGEN_OK || (loop->flags & KGEN_LOOP_HAS_STATUS))
        return (int)status;
    (void)fprintf(stderr, "%s:%" PRIu32 ": error: %s\n", loop->file, loop->line, kgen_last_error());
    abort();
}
