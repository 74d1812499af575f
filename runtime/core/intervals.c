/* Interval arithmetic for generated footprint functions. <kgen/intervals.h> describes each
 * function. For example, [0, 9] * [4, 4] + [0, 3] = [0, 39] gives the bytes of x[i] for ten floats.
 *
 * Bounds are computed in 128 bits, and one beyond 2^62 becomes "no bound" (INT64_MIN or INT64_MAX).
 * A product keeps such a bound beyond the limit by itself. A sum and a quotient have to test for
 * it. */
#include <kgen/intervals.h>

#include "footprints.h"

#include <string.h>

__extension__ typedef __int128 int128;

#define LIMIT ((int128)1 << 62)

static const kgen_interval empty = {INT64_MAX, INT64_MIN};
static const kgen_interval unbounded = {INT64_MIN, INT64_MAX};

static bool is_missing(int64_t bound)
{
    return bound == INT64_MIN || bound == INT64_MAX;
}

static int128 lesser(int128 a, int128 b)
{
    return a < b ? a : b;
}

static int128 greater(int128 a, int128 b)
{
    return a > b ? a : b;
}

static kgen_interval between(int128 low, int128 high)
{
    if (low > high)
        return empty;
    return (kgen_interval){low < -LIMIT ? INT64_MIN : (int64_t)lesser(low, LIMIT),
                           high > LIMIT ? INT64_MAX : (int64_t)greater(high, -LIMIT)};
}

/* For an operation that only rises or only falls with each operand. */
static kgen_interval of_corners(int128 a, int128 b, int128 c, int128 d)
{
    return between(lesser(lesser(a, b), lesser(c, d)), greater(greater(a, b), greater(c, d)));
}

kgen_interval kgen_interval_of(int64_t number)
{
    return between(number, number);
}

kgen_interval kgen_interval_any(int bits, bool is_signed)
{
    const int128 values = (int128)1 << bits;
    return is_signed ? between(-values / 2, values / 2 - 1) : between(0, values - 1);
}

kgen_interval kgen_interval_argument(const void *argument, size_t offset, int bits, bool is_signed)
{
    union {
        uint8_t u8;
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
    } read;
    const char *bytes = (const char *)argument + offset;
    int128 value = 0;
    if (bits == 64)
        memcpy(&read.u64, bytes, sizeof read.u64), value = read.u64;
    else if (bits == 32)
        memcpy(&read.u32, bytes, sizeof read.u32), value = read.u32;
    else if (bits == 16)
        memcpy(&read.u16, bytes, sizeof read.u16), value = read.u16;
    else
        memcpy(&read.u8, bytes, sizeof read.u8), value = read.u8;
    if (is_signed && value >> (bits - 1))
        value -= (int128)1 << bits;
    return between(value, value);
}

kgen_interval kgen_interval_sum(kgen_interval a, kgen_interval b)
{
    if (kgen_is_empty(a) || kgen_is_empty(b))
        return empty;
    return between(a.low == INT64_MIN || b.low == INT64_MIN ? (int128)INT64_MIN * 2
                                                            : (int128)a.low + b.low,
                   a.high == INT64_MAX || b.high == INT64_MAX ? (int128)INT64_MAX * 2
                                                              : (int128)a.high + b.high);
}

kgen_interval kgen_interval_product(kgen_interval a, kgen_interval b)
{
    if (kgen_is_empty(a) || kgen_is_empty(b))
        return empty;
    const kgen_interval product = of_corners((int128)a.low * b.low, (int128)a.low * b.high,
                                             (int128)a.high * b.low, (int128)a.high * b.high);
    return kgen_is_bounded(product) && !(kgen_is_bounded(a) && kgen_is_bounded(b)) ? unbounded
                                                                                   : product;
}

static int128 divide(int64_t a, int64_t b, bool rounds_down)
{
    if (is_missing(a))
        return b > 0 ? a : -(int128)a;
    return a / b - (rounds_down && a % b && (a < 0) != (b < 0));
}

static kgen_interval quotient(kgen_interval a, kgen_interval b, bool rounds_down)
{
    if (kgen_is_empty(a) || kgen_is_empty(b))
        return empty;
    if (b.low <= 0 && b.high >= 0) { /* no call divides by 0 */
        if (b.low == b.high)
            return unbounded;
        return kgen_interval_hull(quotient(a, between(b.low, -1), rounds_down),
                                  quotient(a, between(1, b.high), rounds_down));
    }
    return of_corners(divide(a.low, b.low, rounds_down), divide(a.low, b.high, rounds_down),
                      divide(a.high, b.low, rounds_down), divide(a.high, b.high, rounds_down));
}

kgen_interval kgen_interval_quotient(kgen_interval a, kgen_interval b)
{
    return quotient(a, b, false);
}

kgen_interval kgen_interval_floor_quotient(kgen_interval a, kgen_interval b)
{
    return quotient(a, b, true);
}

kgen_interval kgen_interval_remainder(kgen_interval a, kgen_interval b)
{
    if (kgen_is_empty(a) || kgen_is_empty(b))
        return empty;
    if (kgen_is_bounded(a) && b.low == b.high && b.low && a.low / b.low == a.high / b.low)
        return between(a.low % b.low, a.high % b.low);
    const int128 most = greater(greater(-(int128)b.low, b.high) - 1, 0);
    return between(greater(lesser(a.low, 0), -most), lesser(greater(a.high, 0), most));
}

kgen_interval kgen_interval_power_of_two(kgen_interval exponent)
{
    if (kgen_is_empty(exponent) || exponent.high < 0)
        return kgen_is_empty(exponent) ? empty : unbounded;
    return between((int128)1 << lesser(greater(exponent.low, 0), 64),
                   (int128)1 << lesser(exponent.high, 64));
}

kgen_interval kgen_interval_bit_and(kgen_interval a, kgen_interval b)
{
    if (kgen_is_empty(a) || kgen_is_empty(b))
        return empty;
    if (a.low == a.high && b.low == b.high)
        return kgen_interval_of(a.low & b.low);
    if (a.low < 0 && b.low < 0)
        return unbounded;
    return between(0, lesser(a.low < 0 ? INT64_MAX : a.high, b.low < 0 ? INT64_MAX : b.high));
}

kgen_interval kgen_interval_bit_or(kgen_interval a, kgen_interval b)
{
    if (kgen_is_empty(a) || kgen_is_empty(b))
        return empty;
    if (a.low < 0 || b.low < 0)
        return unbounded;
    /* Only the bits up to the highest of the smaller one can change in the larger. */
    int128 mask = 0;
    while (mask < lesser(a.high, b.high))
        mask = 2 * mask + 1;
    const kgen_interval larger = a.high > b.high ? a : b;
    return between(larger.low & ~mask, larger.high | mask);
}

static bool fits(kgen_interval a, int bits, bool is_signed)
{
    const kgen_interval all = kgen_interval_any(bits, is_signed);
    return kgen_is_empty(a) || (kgen_is_bounded(a) && a.low >= all.low && a.high <= all.high);
}

kgen_interval kgen_interval_wrapped(kgen_interval a, int bits, bool is_signed)
{
    const kgen_interval all = kgen_interval_any(bits, is_signed);
    if (fits(a, bits, is_signed))
        return a;
    if (bits == 64 || !kgen_is_bounded(a))
        return all;
    const int128 low = all.low + (((int128)a.low - all.low) & (((int128)1 << bits) - 1));
    const int128 high = low + ((int128)a.high - a.low);
    return high <= all.high ? between(low, high) : all;
}

kgen_interval kgen_interval_hull(kgen_interval a, kgen_interval b)
{
    if (kgen_is_empty(a) || kgen_is_empty(b))
        return kgen_is_empty(a) ? b : a;
    return between(lesser(a.low, b.low), greater(a.high, b.high));
}

kgen_interval kgen_interval_not_negative(kgen_interval a)
{
    return between(greater(a.low, 0), a.high);
}

kgen_interval kgen_interval_not_zero(kgen_interval a)
{
    return between((int128)a.low + (a.low == 0), (int128)a.high - (a.high == 0));
}

kgen_interval kgen_interval_rounds(kgen_interval distance, kgen_interval step)
{
    if (kgen_is_empty(distance) || kgen_is_empty(step))
        return empty;
    if (step.low <= 0)
        return between(0, INT64_MAX);
    return between(0, divide(distance.high, step.low, true));
}

kgen_interval kgen_interval_checked(kgen_interval a, kgen_interval tested, int bits, bool is_signed)
{
    return fits(tested, bits, is_signed) ? a : unbounded;
}

double kgen_interval_count(kgen_interval a, int more)
{
    return kgen_is_empty(a) ? 0 : (double)a.high - (double)a.low + 1 + more;
}

double kgen_lesser_count(double a, double b)
{
    return a < b ? a : b;
}

void kgen_touch(kgen_footprint *footprint, kgen_touch_kind kind, kgen_interval start, int64_t first,
                int64_t last)
{
    const kgen_interval bytes = kgen_interval_sum(start, between(first, last));
    /* Addresses wrap round, so if one bound is missing, the other means nothing. */
    if (kind & KGEN_TOUCH_POSSIBLE)
        footprint->possible =
            kgen_interval_hull(footprint->possible,
                               kgen_is_empty(bytes) || kgen_is_bounded(bytes) ? bytes : unbounded);
    if ((kind & KGEN_TOUCH_CERTAIN) && kgen_is_bounded(bytes))
        footprint->certain = kgen_interval_hull(footprint->certain, bytes);
}
