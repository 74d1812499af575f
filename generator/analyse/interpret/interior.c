/* Recognises tests of the form `index + rest >= 0`, and remainders that wrap around at an edge. The
 * first run only notes that there are some. The second run assumes their answers. */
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

/* A value as `sign * index + rest`, where a launch knows the rest. */
typedef struct {
    int64_t sign;
    Polynomial rest;
} Affine;

static bool as_affine(Machine *machine, Polynomial value, Affine *affine)
{
    value = unwrapped(machine, value);
    for (int axis = 0; axis < machine->kernel->rank; axis++) {
        const Symbol *index = machine->found.indices[axis];
        if (!is_number(cofactor(value, index), &affine->sign) || llabs(affine->sign) != 1)
            continue;
        affine->rest = minus(value, scaled(from_symbol(index), affine->sign));
        return !affine->rest.is_lost && !varies(affine->rest);
    }
    return false;
}

/* Whether the index is taken to be above the place where the value is 0. */
static bool is_above(Affine affine)
{
    const Polynomial place = scaled(affine.rest, -affine.sign);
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
    Affine affine;
    if (!as_affine(machine, value, &affine) || !can_assume(machine))
        return false;
    const bool is_positive = is_above(affine) == (affine.sign > 0);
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

/* Assumes that `(i + 1) % n` is `i + 1`. It does not if the index is likely to run through many
 * periods: if the period is short, or if the index stands alone, as in `i % n`, and no earlier test
 * has shown that `n` is an edge. */
Polynomial assume_remainder(Machine *machine, Polynomial dividend, Polynomial divisor)
{
    int64_t period = 0;
    if (varies(divisor) || (is_number(divisor, &period) && period <= WIDEST_EDGE))
        return LOST;
    for (int periods = 0; periods < 2; periods++) {
        const Polynomial remainder = minus(dividend, scaled(divisor, periods));
        const Polynomial room = plus_number(minus(divisor, remainder), -1);
        Affine affine;
        int64_t distance = 0;
        if (!as_affine(machine, remainder, &affine) || affine.sign < 0 ||
            !is_number(affine.rest, &distance) || llabs(distance) > WIDEST_EDGE ||
            (!distance && !periods && !is_near_edge(machine, room)) || !can_assume(machine))
            continue;
        assume_not_negative(machine, remainder);
        assume_not_negative(machine, room);
        return remainder;
    }
    return LOST;
}
