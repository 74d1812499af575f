/* To narrow a subscript, this solves a constraint for one of its symbols, and substitutes the
 * solution. */
#include "analyse/interpret/constraints.h"

enum { MOST_CONSTRAINTS = 32 };

bool has_constraint(const Constraint *constraints, Polynomial value, bool is_not_zero)
{
    for (; constraints; constraints = constraints->next)
        if (constraints->is_not_zero == is_not_zero &&
            is_same_polynomial(constraints->value, value))
            return true;
    return false;
}

const Constraint *with_constraint(const Constraint *constraints, Polynomial value, bool is_not_zero)
{
    const int count = constraints ? constraints->count : 0;
    if (count == MOST_CONSTRAINTS || value.is_lost || !varies(value) ||
        has_constraint(constraints, value, is_not_zero))
        return constraints;
    Constraint *constraint = NEW(Constraint);
    *constraint = (Constraint){value, is_not_zero, constraints, count + 1};
    return constraint;
}

const Constraint *with_constraints(const Constraint *constraints, const Constraint *more)
{
    return more && more != constraints ? with_constraint(with_constraints(constraints, more->next),
                                                         more->value, more->is_not_zero)
                                       : constraints;
}

const Constraint *common_constraints(const Constraint *a, const Constraint *b)
{
    for (const Constraint *tail = b; tail; tail = tail->next)
        if (tail == a)
            return a;
    if (!a)
        return NULL;
    const Constraint *rest = common_constraints(a->next, b);
    return has_constraint(b, a->value, a->is_not_zero)
               ? with_constraint(rest, a->value, a->is_not_zero)
               : rest;
}

static size_t count_varying_terms(Polynomial a)
{
    size_t count = 0;
    EACH(term, a)
        count += term_varies(term);
    return a.is_lost ? SIZE_MAX : count;
}

/* A constraint's term c*s, solved for s. */
typedef struct {
    const Symbol *symbol;
    int64_t coefficient;
    Polynomial scaled_value; /* of c*s, in terms of the narrowed constraint */
} Solution;

/* Where c is not 1 or -1, only a multiple of the whole term can be replaced. */
static Polynomial apply(Symbols *symbols, Polynomial value, const Solution *solution)
{
    const int64_t c = solution->coefficient;
    if (c == 1 || c == -1)
        return substitute(symbols, value, solution->symbol, scaled(solution->scaled_value, c));
    const Term term = {c, 1, {solution->symbol}};
    const int64_t present = coefficient_like(value, &term);
    return present % c
               ? value
               : plus(value, scaled(minus(solution->scaled_value, from_term(term)), present / c));
}

/* A constraint that ties several varying symbols together helps only where they cancel. */
static bool solve(Symbols *symbols, const Constraint *constraint, Polynomial *value,
                  Solution *solution)
{
    const size_t needed =
        count_varying_terms(*value) - (count_varying_terms(constraint->value) > 1);
    for (size_t n = constraint->value.count; n-- > 0;) {
        const Term *term = &constraint->value.items[n];
        if (term->degree != 1 || !term_varies(term) || !mentions(*value, term->factors[0]))
            continue;
        const Polynomial rest = minus(constraint->value, from_term(*term));
        const Polynomial known =
            make_operation(symbols, constraint->is_not_zero ? SYMBOL_NOT_ZERO : SYMBOL_NOT_NEGATIVE,
                           OFFSET_TYPE, constraint->value, ZERO);
        *solution = (Solution){term->factors[0], term->coefficient, minus(known, rest)};
        const Polynomial narrowed = apply(symbols, *value, solution);
        if (!mentions(rest, solution->symbol) && count_varying_terms(narrowed) <= needed &&
            !is_same_polynomial(narrowed, *value)) {
            *value = narrowed;
            return true;
        }
    }
    return false;
}

Polynomial narrow(Symbols *symbols, Polynomial value, const Constraint *constraints)
{
    if (!constraints || !varies(value))
        return value;
    Constraint oldest_first[MOST_CONSTRAINTS];
    const int count = constraints->count;
    for (; constraints; constraints = constraints->next)
        oldest_first[constraints->count - 1] = *constraints;
    for (int n = 0; n < count; n++) {
        Solution solution;
        if (!solve(symbols, &oldest_first[n], &value, &solution))
            continue;
        for (int later = n + 1; later < count; later++)
            oldest_first[later].value = apply(symbols, oldest_first[later].value, &solution);
    }
    return value;
}
