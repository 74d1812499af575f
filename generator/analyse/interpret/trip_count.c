#include "analyse/interpret/trip_count.h"

typedef struct {
    Symbols *symbols;
    const Symbol *round;
    LIST(Symbol) wraps; /* that were taken out, each with its own operand unwrapped */
} Unwrapping;

static Polynomial unwrap(const Symbol *symbol, void *context)
{
    Unwrapping *unwrapping = context;
    if (symbol->kind != SYMBOL_WRAPPED || !mentions(symbol->operands[0], unwrapping->round))
        return from_symbol(symbol);
    Symbol wrap = *symbol;
    wrap.operands[0] = replace_symbols(unwrapping->symbols, wrap.operands[0], unwrap, context);
    PUSH(unwrapping->wraps, wrap);
    return wrap.operands[0];
}

/* start + slope * round, where neither changes in the loop. */
typedef struct {
    Polynomial start, slope;
} Line;

static bool find_line(Polynomial value, const Symbol *round, size_t mark, Line *line)
{
    line->slope = cofactor(value, round);
    line->start = minus(value, times(line->slope, from_symbol(round)));
    return !line->start.is_lost && newest_in(line->start) <= mark && newest_in(line->slope) <= mark;
}

static Polynomial checked(Symbols *symbols, Polynomial value, Polynomial tested, Type type)
{
    int64_t constant = 0;
    if (is_number(tested, &constant) && !fits_type(constant, type))
        return LOST;
    return make_operation(symbols, SYMBOL_CHECKED, type, value, tested);
}

/* A test with != ends the loop only if the counter lands on its limit. */
static TripCount until_zero(Line line)
{
    int64_t slope = 0;
    if (!is_number(line.slope, &slope) || !slope)
        return (TripCount){LOST, ZERO};
    const Polynomial rounds =
        divided(scaled(line.start, slope < 0 ? 1 : -1), slope < 0 ? -slope : slope);
    return (TripCount){plus_number(rounds, -1), from_number(1)};
}

TripCount trip_count_from(Symbols *symbols, const Constraint *constraint, const Symbol *round,
                          size_t mark)
{
    Unwrapping unwrapping = {symbols, round, {0}};
    Line line;
    int64_t slope = 0;
    if (!find_line(replace_symbols(symbols, constraint->value, unwrap, &unwrapping), round, mark,
                   &line) ||
        (is_number(line.slope, &slope) && slope >= 0 && !constraint->is_not_zero))
        return (TripCount){LOST, ZERO};
    TripCount count = constraint->is_not_zero ? until_zero(line)
                                              : (TripCount){line.start, scaled(line.slope, -1)};
    const Polynomial last = make_operation(symbols, SYMBOL_FLOOR_QUOTIENT, OFFSET_TYPE,
                                           plus(count.reach, count.step), count.step);
    if (constraint->is_not_zero) /* and only if it starts on the near side */
        count.reach = checked(symbols, count.reach, last, (Type){TYPE_UNSIGNED, OFFSET_TYPE.size});
    /* What may wrap must fit its type from the first round to the one that fails the test. */
    EACH(wrap, unwrapping.wraps) {
        if (!find_line(wrap->operands[0], round, mark, &line))
            return (TripCount){LOST, ZERO};
        count.reach = checked(symbols, count.reach, line.start, wrap->type);
        count.reach =
            checked(symbols, count.reach, plus(line.start, times(line.slope, last)), wrap->type);
    }
    return count;
}
