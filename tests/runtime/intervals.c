/* Every operation of <kgen/intervals.h> holds its result on values from its operands. */
#include "check.h"

#include <kgen/intervals.h>

__extension__ typedef __int128 Wide;

static uint64_t state = 1;

/* Often small, and otherwise near a power of two. */
static int64_t random_number(void)
{
    const int64_t small = (int64_t)(random_bits(&state) % 13) - 6;
    const int bits = (int)(random_bits(&state) % 126);
    if (bits >= 63)
        return small;
    return (random_bits(&state) % 2 ? 1 : -1) * ((int64_t)1 << bits) + small;
}

/* An interval, and a value within it. */
static kgen_interval random_interval(int64_t *value)
{
    *value = random_number();
    kgen_interval all = kgen_interval_of(*value);
    for (uint64_t others = random_bits(&state) % 3; others > 0; others--)
        all = kgen_interval_hull(all, kgen_interval_of(random_number()));
    return all;
}

static bool holds(kgen_interval all, Wide value)
{
    return all.low <= all.high && (all.low == INT64_MIN || all.low <= value) &&
           (all.high == INT64_MAX || value <= all.high);
}

static void check_division(kgen_interval a, int64_t x, kgen_interval b, int64_t y)
{
    CHECK(holds(kgen_interval_quotient(a, b), x / y));
    CHECK(holds(kgen_interval_floor_quotient(a, b), x / y - (x % y && (x < 0) != (y < 0))));
    CHECK(holds(kgen_interval_remainder(a, b), x % y));
    CHECK(x < 0 || y < 0 || holds(kgen_interval_rounds(a, b), x / y));
}

static void check_random_operands(void)
{
    int64_t x = 0;
    int64_t y = 0;
    const kgen_interval a = random_interval(&x);
    const kgen_interval b = random_interval(&y);
    CHECK(holds(kgen_interval_sum(a, b), (Wide)x + y));
    CHECK(holds(kgen_interval_product(a, b), (Wide)x * y));
    CHECK(holds(kgen_interval_bit_and(a, b), x & y));
    CHECK(holds(kgen_interval_bit_or(a, b), x | y) && holds(kgen_interval_bit_or(a, b), x ^ y));
    CHECK(holds(kgen_interval_wrapped(a, 8, true), (int8_t)x));
    CHECK(holds(kgen_interval_wrapped(a, 32, false), (uint32_t)x));
    CHECK(holds(kgen_interval_wrapped(a, 64, false), (uint64_t)x));
    CHECK(x < 0 || holds(kgen_interval_not_negative(a), x));
    CHECK(x == 0 || holds(kgen_interval_not_zero(a), x));
    CHECK(x < 0 || x > 63 || holds(kgen_interval_power_of_two(a), (Wide)1 << x));
    if (y)
        check_division(a, x, b, y);
}

static bool is(kgen_interval all, int64_t low, int64_t high)
{
    return all.low == low && all.high == high;
}

/* Arrays often lie end to end, so one byte too many would cost the fast wrapper. */
static void check_tightness(void)
{
    const kgen_interval indices = {0, 99};
    const short minus_two = -2;
    CHECK(is(kgen_interval_argument(&minus_two, 0, 16, true), -2, -2));
    CHECK(is(kgen_interval_argument(&minus_two, 0, 16, false), 65534, 65534));
    CHECK(is(kgen_interval_product(indices, kgen_interval_of(-4)), -396, 0));
    CHECK(is(kgen_interval_remainder(indices, kgen_interval_of(8)), 0, 7));
    CHECK(is(kgen_interval_quotient(indices, kgen_interval_of(32)), 0, 3));
    CHECK(is(kgen_interval_bit_or(indices, kgen_interval_of(1)), 0, 99));
    CHECK(is(kgen_interval_wrapped((kgen_interval){256, 300}, 8, false), 0, 44));
    CHECK(is(kgen_interval_checked(indices, indices, 7, false), 0, 99));
    CHECK(is(kgen_interval_checked(indices, indices, 6, false), INT64_MIN, INT64_MAX));
    CHECK(kgen_interval_count(kgen_interval_rounds(kgen_interval_of(-1), kgen_interval_of(2)), 0) ==
          0);
}

int main(void)
{
    check_tightness();
    for (int round = 0; round < 20000; round++)
        check_random_operands();
    return check_finish();
}
