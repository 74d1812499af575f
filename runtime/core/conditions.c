/* Tests the conditions for a wrapper's wide loads and stores. <kgen/conditions.h> describes these
 * functions, which generated code calls at each launch. */
#include <kgen/conditions.h>

#include <string.h>

static bool is_one_number(kgen_interval value)
{
    return value.low == value.high && value.low != INT64_MIN && value.low != INT64_MAX;
}

uint32_t kgen_skips_if_within(kgen_interval value, int64_t low, int64_t high)
{
    return value.low <= value.high && low <= value.low && value.high <= high ? UINT32_MAX : 0;
}

uint32_t kgen_skips_if_multiple(kgen_interval value, uint32_t unit)
{
    return is_one_number(value) && !((uint64_t)value.low & (unit - 1)) ? UINT32_MAX : 0;
}

uint32_t kgen_skips_aligning(const void *argument, size_t member, kgen_interval offset,
                             int64_t stride, kgen_interval x, uint32_t unit)
{
    uintptr_t pointer = 0;
    if (argument)
        memcpy(&pointer, (const char *)argument + member, sizeof pointer);
    if (argument && !pointer)
        return UINT32_MAX;
    if (!is_one_number(offset))
        return 0;
    /* Unsigned sums wrap as addresses do. */
    uint64_t address = pointer + (uint64_t)offset.low + (uint64_t)stride * (uint64_t)x.low;
    uint32_t skips = 0;
    for (uint32_t skip = 0; skip < KGEN_MAX_VECTOR; skip++, address -= (uint64_t)stride)
        skips |= (uint32_t) !(address & (unit - 1)) << skip;
    return skips;
}
