/* Decides a condition at once if its value is constant, and merges conditions on the same value. */
#include "plan/conditions.h"

static bool add(Conditions *conditions, Condition added)
{
    EACH(known, *conditions) {
        if (known->kind == added.kind && known->unit == added.unit &&
            known->stride == added.stride && known->array == added.array &&
            is_same_polynomial(known->value, added.value)) {
            known->low = added.low > known->low ? added.low : known->low;
            known->high = added.high < known->high ? added.high : known->high;
            return true;
        }
    }
    PUSH(*conditions, added);
    return !added.value.is_lost;
}

/* The constant moves into the limits, so that neighbours share one condition. */
bool require_within(Conditions *conditions, Polynomial value, int64_t low, int64_t high)
{
    const int64_t constant = constant_term(value);
    if (equals_number(value, constant))
        return low <= constant && constant <= high;
    Condition added = {.kind = CONDITION_WITHIN, .value = plus_number(value, -constant)};
    if (__builtin_sub_overflow(low, constant, &added.low) ||
        __builtin_sub_overflow(high, constant, &added.high))
        return false;
    return add(conditions, added);
}

bool require_multiple(Conditions *conditions, Polynomial value, int64_t unit)
{
    int64_t constant = 0;
    if (!divided(value, unit).is_lost)
        return true;
    return !is_number(value, &constant) &&
           add(conditions, (Condition){.kind = CONDITION_MULTIPLE, .value = value, .unit = unit});
}

bool require_aligned(Conditions *conditions, const Array *array, Polynomial value, int64_t stride,
                     int64_t unit)
{
    const Condition added = {CONDITION_ALIGNED, value, .unit = unit, .stride = stride, array};
    return unit == 1 || add(conditions, added);
}
