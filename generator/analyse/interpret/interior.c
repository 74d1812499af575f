#include "analyse/interpret/interior.h"

#include <stdlib.h>

enum { MOST_EDGES = 64 };

static Polynomial unwrap(const Symbol *symbol, void *symbols)
{
    return symbol->kind == SYMBOL_WRAPPED
               ? replace_symbols(symbols, symbol->operands[0], unwrap, symbols)
               : LOST;
}

static Polynomial unwrapped(Machine *machine, Polynomial value)
{
    return replace_symbols(&machine->symbols, value, unwrap, &machine->symbols);
}

/* Of a value that is `sign * index + rest`, where a launch knows the rest. */
typedef struct {
    int64_t sign;
    Polynomial rest;
} Line;

static bool find_line(Machine *machine, Polynomial value, Line *line)
{
    value = unwrapped(machine, value);
    for (int axis = 0; axis < machine->kernel->rank; axis++) {
        const Symbol *index = machine->found.indices[axis];
        if (!is_number(cofactor(value, index), &line->sign) || llabs(line->sign) != 1)
            continue;
        line->rest = minus(value, scaled(from_symbol(index), line->sign));
        return !line->rest.is_lost && !varies(line->rest);
    }
    return false;
}

/* Whether the index is taken to be above the place where the value is 0. */
static bool is_above(Line line)
{
    const Polynomial place = scaled(line.rest, -line.sign);
    EACH(term, place)
        if (term->coefficient > (term->degree ? 0 : WIDEST_EDGE))
            return false;
    return true;
}

static bool can_assume(Machine *machine)
{
    machine->tests_edges = true;
    return machine->is_interior && machine->found.edges.count < MOST_EDGES;
}

static void assume_not_negative(Machine *machine, Polynomial value)
{
    EACH(known, machine->found.edges)
        if (is_same_polynomial(*known, value))
            return;
    PUSH(machine->found.edges, value);
}

bool assume_test(Machine *machine, Polynomial value, bool is_not_zero, bool *truth)
{
    Line line;
    if (!find_line(machine, value, &line) || !can_assume(machine))
        return false;
    const bool is_positive = is_above(line) == (line.sign > 0);
    assume_not_negative(machine, is_positive ? plus_number(value, -is_not_zero)
                                             : plus_number(scaled(value, -1), -1));
    *truth = is_positive || is_not_zero;
    return true;
}

/* Whether the value differs by a constant from one that is assumed already. */
static bool is_near_edge(Machine *machine, Polynomial value)
{
    int64_t distance = 0;
    EACH(edge, machine->found.edges)
        if (is_number(unwrapped(machine, minus(*edge, value)), &distance))
            return true;
    return false;
}

/* The index more likely runs through many periods if they are short, or if it stands alone, as in
 * `i % n`, and no earlier test has shown that `n` is an edge. */
Polynomial assume_remainder(Machine *machine, Polynomial dividend, Polynomial divisor)
{
    int64_t period = 0;
    if (varies(divisor) || (is_number(divisor, &period) && period <= WIDEST_EDGE))
        return LOST;
    for (int periods = 0; periods < 2; periods++) {
        const Polynomial remainder = minus(dividend, scaled(divisor, periods));
        const Polynomial room = plus_number(minus(divisor, remainder), -1);
        Line line;
        int64_t distance = 0;
        if (!find_line(machine, remainder, &line) || line.sign < 0 ||
            !is_number(line.rest, &distance) || llabs(distance) > WIDEST_EDGE ||
            (!distance && !periods && !is_near_edge(machine, room)) || !can_assume(machine))
            continue;
        assume_not_negative(machine, remainder);
        assume_not_negative(machine, room);
        return remainder;
    }
    return LOST;
}
