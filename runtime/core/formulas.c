/* Evaluates the formulas of a race table (see <kgen/races.h>), for one call and one iteration of
 * each of its loops.
 *
 * kgen_load_arguments reads the launch's arguments once. kgen_evaluate then computes the other
 * steps in order, for any number of calls. A value that overflows or divides by zero becomes
 * KGEN_UNKNOWN, and so does whatever is computed from it. */
#include "formulas.h"

void kgen_load_arguments(const kgen_race_table *table, void *const *arguments, kgen_values *values)
{
    values->of[KGEN_VALUE_ZERO] = 0;
    values->of[KGEN_VALUE_ONE] = 1;
    for (int n = 0; n < table->argument_count; n++)
        values->of[KGEN_FIRST_STEP + n] = kgen_read_argument(&table->steps[n], arguments);
}

static int64_t wrapped(int64_t value, int bits)
{
    if (bits < 0)
        return (int64_t)((uint64_t)value << (64 + bits)) >> (64 + bits);
    const uint64_t low = (uint64_t)value << (64 - bits) >> (64 - bits);
    return low > INT64_MAX ? KGEN_UNKNOWN : (int64_t)low;
}

static int64_t operate(const kgen_step *step, int64_t a, int64_t b)
{
    switch ((kgen_operation)step->operation) {
    case KGEN_STEP_QUOTIENT:
        return b ? a / b : KGEN_UNKNOWN;
    case KGEN_STEP_FLOOR_QUOTIENT:
        return b ? kgen_floor_quotient(a, b) : KGEN_UNKNOWN;
    case KGEN_STEP_REMAINDER:
        return b ? a % b : KGEN_UNKNOWN;
    case KGEN_STEP_POWER_OF_TWO:
        return a >= 0 && a < 63 ? (int64_t)1 << a : KGEN_UNKNOWN;
    case KGEN_STEP_AND:
        return a & b;
    case KGEN_STEP_OR:
        return a | b;
    case KGEN_STEP_XOR:
        return a ^ b;
    case KGEN_STEP_WRAP:
        return wrapped(a, step->bits);
    case KGEN_STEP_CHECK:
        return wrapped(b, step->bits) == b ? a : KGEN_UNKNOWN;
    default:
        return a >= 0;
    }
}

void kgen_evaluate(const kgen_race_table *table, const kgen_point *point, kgen_values *values)
{
    int64_t *of = values->of;
    memcpy(of + KGEN_VALUE_INDEX, point->at, KGEN_GIVEN_INDICES * sizeof *of);
    memcpy(of + KGEN_VALUE_ROUND, point->at + KGEN_MAX_INDICES, KGEN_ROUNDS * sizeof *of);
    for (int n = table->argument_count; n < table->step_count; n++) {
        const kgen_step *step = &table->steps[n];
        const int64_t a = of[step->a];
        int64_t result = KGEN_UNKNOWN;
        if (step->operation == KGEN_STEP_SUM)
            result = kgen_sum(a, kgen_product(of[step->b], step->number));
        else if (step->operation == KGEN_STEP_PRODUCT)
            result = kgen_product(a, of[step->b]);
        else if (step->operation == KGEN_STEP_CHOICE &&
                 (a != KGEN_UNKNOWN || of[step->b] == of[step->c]))
            result = of[a ? step->b : step->c];
        else if (step->operation == KGEN_STEP_INDEX)
            result = point->at[step->number];
        else if (a != KGEN_UNKNOWN && of[step->b] != KGEN_UNKNOWN)
            result = operate(step, a, of[step->b]);
        of[KGEN_FIRST_STEP + n] = result;
    }
}
