/* Evaluates the formulas of a race table, and does arithmetic in which an overflow gives
 * KGEN_UNKNOWN. */
#ifndef KGEN_CORE_FORMULAS_H
#define KGEN_CORE_FORMULAS_H

#include <kgen/abi.h>
#include <string.h>

#pragma GCC visibility push(hidden)

#define KGEN_UNKNOWN INT64_MIN

enum {
    KGEN_GIVEN_INDICES = KGEN_VALUE_ROUND - KGEN_VALUE_INDEX,
    KGEN_ROUNDS = KGEN_FIRST_STEP - KGEN_VALUE_ROUND,
    KGEN_VARIABLES = KGEN_MAX_INDICES + KGEN_ROUNDS
};

/* One iteration of one call: its indices by axis, and then the rounds of its loops. */
typedef struct kgen_point {
    int64_t at[KGEN_VARIABLES];
} kgen_point;

typedef struct kgen_values {
    int64_t of[KGEN_MAX_VALUES];
} kgen_values;

/* Hosts are little-endian, as GPUs are. */
static inline int64_t kgen_read_argument(const kgen_step *step, void *const *arguments)
{
    const char *bytes = (const char *)arguments[step->a] + step->number;
    const int bits = step->bits < 0 ? -step->bits : step->bits;
    uint64_t value = 0;
    if (bits == 64)
        memcpy(&value, bytes, 8);
    else if (bits == 32)
        memcpy(&value, bytes, 4);
    else
        value = (uint8_t)bytes[0] | (bits == 16 ? (unsigned)(uint8_t)bytes[1] << 8 : 0);
    if (step->bits < 0)
        return (int64_t)(value << (64 - bits)) >> (64 - bits);
    return value > INT64_MAX ? KGEN_UNKNOWN : (int64_t)value;
}

void kgen_load_arguments(const kgen_race_table *table, void *const *arguments, kgen_values *values);
/* After kgen_load_arguments. */
void kgen_evaluate(const kgen_race_table *table, const kgen_point *point, kgen_values *values);

static inline int64_t kgen_sum(int64_t a, int64_t b)
{
    int64_t sum = 0;
    return a == KGEN_UNKNOWN || b == KGEN_UNKNOWN || __builtin_add_overflow(a, b, &sum)
               ? KGEN_UNKNOWN
               : sum;
}

static inline int64_t kgen_product(int64_t a, int64_t b)
{
    int64_t product = 0;
    return a == KGEN_UNKNOWN || b == KGEN_UNKNOWN || __builtin_mul_overflow(a, b, &product)
               ? KGEN_UNKNOWN
               : product;
}

static inline int64_t kgen_floor_quotient(int64_t a, int64_t b)
{
    return a / b - (a % b && (a < 0) != (b < 0));
}

static inline int64_t kgen_value_at(const kgen_values *values, kgen_place place)
{
    return kgen_sum(kgen_sum(values->of[place.base], values->of[place.offset]), place.more);
}

#pragma GCC visibility pop

#endif
