/* Writes the constraint as start + slope * iteration, and solves for the first iteration that fails
 * it. */
#include "analyse/interpret/trip_count.h"

typedef struct {
    Symbols *symbols;
    const Symbol *iteration;
    LIST(Symbol) wraps; /* that were taken out, each with its own operand unwrapped */
} Unwrapping;

static Polynomial unwrap(const Symbol *symbol, void *context)
{
    Unwrapping *unwrapping = context;
    if (symbol->kind != SYMBOL_WRAPPED || !mentions(symbol->operands[0], unwrapping->iteration))
        return from_symbol(symbol);
    Symbol wrap = *symbol;
    wrap.operands[0] = replace_symbols(unwrapping->symbols, wrap.operands[0], unwrap, context);
    PUSH(unwrapping->wraps, wrap);
    return wrap.operands[0];
}

/* start + slope * iteration, where neither changes in the loop. */
typedef struct {
    Polynomial start, slope;
} Affine;

static bool as_affine(Polynomial value, const Symbol *iteration, size_t mark, Affine *affine)
{
    affine->slope = cofactor(value, iteration);
    affine->start = minus(value, times(affine->slope, from_symbol(iteration)));
    return !affine->start.is_lost && newest_in(affine->start) <= mark &&
           newest_in(affine->slope) <= mark;
}

static Polynomial checked(Symbols *symbols, Polynomial value, Polynomial tested, Type type)
{
    int64_t constant = 0;
    if (is_number(tested, &constant) && !fits_type(constant, type))
        return LOST;
    return make_operation(symbols, SYMBOL_CHECKED, type, value, tested);
}

/* A test with != ends the loop only if the counter lands on its limit. */
static TripCount until_zero(Affine affine)
{
    int64_t slope = 0;
    if (!is_number(affine.slope, &slope) || !slope)
        return (TripCount){LOST, ZERO};
    const Polynomial iterations =
        divided(scaled(affine.start, slope < 0 ? 1 : -1), slope < 0 ? -slope : slope);
    return (TripCount){plus_number(iterations, -1), from_number(1)};
}

TripCount trip_count_from(Symbols *symbols, const Constraint *constraint, const Symbol *iteration,
                          size_t mark)
{
    Unwrapping unwrapping = {symbols, iteration, {0}};
    Affine affine;
    int64_t slope = 0;
    if (!as_affine(replace_symbols(symbols, constraint->value, unwrap, &unwrapping), iteration,
                   mark, &affine) ||
        (is_number(affine.slope, &slope) && slope >= 0 && !constraint->is_not_zero))
        return (TripCount){LOST, ZERO};
    TripCount count = constraint->is_not_zero ? until_zero(affine)
                                              : (TripCount){affine.start, scaled(affine.slope, -1)};
    const Polynomial last = make_operation(symbols, SYMBOL_FLOOR_QUOTIENT, OFFSET_TYPE,
                                           plus(count.reach, count.step), count.step);
    if (constraint->is_not_zero) /* and only if it starts on the near side */
        count.reach = checked(symbols, count.reach, last, (Type){TYPE_UNSIGNED, OFFSET_TYPE.size});
    /* What may wrap must fit its type from the first iteration to the one that fails the test. */
    EACH(wrap, unwrapping.wraps) {
        if (!as_affine(wrap->operands[0], iteration, mark, &affine))
            return (TripCount){LOST, ZERO};
        count.reach = checked(symbols, count.reach, affine.start, wrap->type);
        count.reach = checked(symbols, count.reach, plus(affine.start, times(affine.slope, last)),
                              wrap->type);
    }
    return count;
}
