/* Interval arithmetic, from which generated code works out a launch's footprints. Programs do not
 * use it.
 *
 * Each result holds every value that the operation can give on values from its operands. It is
 * empty if an operand is. Nothing overflows: a bound past 2^62 either way is moved outwards. A type
 * is given by its number of bits and whether it is signed. */
#ifndef KGEN_INTERVALS_H
#define KGEN_INTERVALS_H

#include <kgen/abi.h>

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

kgen_interval kgen_interval_of(int64_t number);
kgen_interval kgen_interval_any(int bits, bool is_signed);
/* Of the integer that lies `offset` bytes into an argument. */
kgen_interval kgen_interval_argument(const void *argument, size_t offset, int bits, bool is_signed);

kgen_interval kgen_interval_sum(kgen_interval a, kgen_interval b);
/* If an operand is unbounded the result is too, even if the other is zero. */
kgen_interval kgen_interval_product(kgen_interval a, kgen_interval b);
kgen_interval kgen_interval_quotient(kgen_interval a, kgen_interval b);
kgen_interval kgen_interval_floor_quotient(kgen_interval a, kgen_interval b);
kgen_interval kgen_interval_remainder(kgen_interval a, kgen_interval b);
kgen_interval kgen_interval_power_of_two(kgen_interval exponent);
kgen_interval kgen_interval_bit_and(kgen_interval a, kgen_interval b);
/* It holds a ^ b too. */
kgen_interval kgen_interval_bit_or(kgen_interval a, kgen_interval b);
/* Converted to the type. */
kgen_interval kgen_interval_wrapped(kgen_interval a, int bits, bool is_signed);

/* The values of either; empty only if both are. */
kgen_interval kgen_interval_hull(kgen_interval a, kgen_interval b);
kgen_interval kgen_interval_not_negative(kgen_interval a);
kgen_interval kgen_interval_not_zero(kgen_interval a);
/* The rounds, from 0, of a loop that goes on while distance - step * round is not negative. */
kgen_interval kgen_interval_rounds(kgen_interval distance, kgen_interval step);
/* `a` if all of `tested` fits the type; otherwise it has no bounds. */
kgen_interval kgen_interval_checked(kgen_interval a, kgen_interval tested, int bits,
                                    bool is_signed);

/* The number of its values and `more`; 0 if it is empty. */
double kgen_interval_count(kgen_interval a, int more);
double kgen_lesser_count(double a, double b);

typedef enum kgen_touch_kind {
    KGEN_TOUCH_POSSIBLE = 1,
    KGEN_TOUCH_CERTAIN = 2, /* ignored if it lacks a bound */
    KGEN_TOUCH_EXACT = KGEN_TOUCH_POSSIBLE | KGEN_TOUCH_CERTAIN
} kgen_touch_kind;

/* Adds the bytes from start + first to start + last. */
void kgen_touch(kgen_footprint *footprint, kgen_touch_kind kind, kgen_interval start, int64_t first,
                int64_t last);

#ifdef __cplusplus
}
#endif

#endif
