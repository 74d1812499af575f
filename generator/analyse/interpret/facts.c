#include "analyse/interpret/facts.h"

enum { MOST_FACTS = 32 };

bool has_fact(const Fact *facts, Polynomial value, bool is_not_zero)
{
    for (; facts; facts = facts->next)
        if (facts->is_not_zero == is_not_zero && is_same_polynomial(facts->value, value))
            return true;
    return false;
}

const Fact *with_fact(const Fact *facts, Polynomial value, bool is_not_zero)
{
    const int count = facts ? facts->count : 0;
    if (count == MOST_FACTS || value.is_lost || !varies(value) ||
        has_fact(facts, value, is_not_zero))
        return facts;
    Fact *fact = NEW(Fact);
    *fact = (Fact){value, is_not_zero, facts, count + 1};
    return fact;
}

const Fact *with_facts(const Fact *facts, const Fact *more)
{
    return more && more != facts
               ? with_fact(with_facts(facts, more->next), more->value, more->is_not_zero)
               : facts;
}

const Fact *common_facts(const Fact *a, const Fact *b)
{
    for (const Fact *tail = b; tail; tail = tail->next)
        if (tail == a)
            return a;
    if (!a)
        return NULL;
    const Fact *rest = common_facts(a->next, b);
    return has_fact(b, a->value, a->is_not_zero) ? with_fact(rest, a->value, a->is_not_zero) : rest;
}

static size_t count_varying_terms(Polynomial a)
{
    size_t count = 0;
    EACH(term, a)
        count += term_varies(term);
    return a.is_lost ? SIZE_MAX : count;
}

/* A fact's term c*s, solved for s. */
typedef struct {
    const Symbol *symbol;
    int64_t coefficient;
    Polynomial scaled_value; /* of c*s, in terms of the narrowed fact */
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

/* A fact that ties several varying symbols together helps only where they cancel. */
static bool solve(Symbols *symbols, const Fact *fact, Polynomial *value, Solution *solution)
{
    const size_t needed = count_varying_terms(*value) - (count_varying_terms(fact->value) > 1);
    for (size_t n = fact->value.count; n-- > 0;) {
        const Term *term = &fact->value.items[n];
        if (term->degree != 1 || !term_varies(term) || !mentions(*value, term->factors[0]))
            continue;
        const Polynomial rest = minus(fact->value, from_term(*term));
        const Polynomial known =
            make_operation(symbols, fact->is_not_zero ? SYMBOL_NOT_ZERO : SYMBOL_NOT_NEGATIVE,
                           OFFSET_TYPE, fact->value, ZERO);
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

Polynomial narrow(Symbols *symbols, Polynomial value, const Fact *facts)
{
    if (!facts || !varies(value))
        return value;
    Fact oldest_first[MOST_FACTS];
    const int count = facts->count;
    for (; facts; facts = facts->next)
        oldest_first[facts->count - 1] = *facts;
    for (int n = 0; n < count; n++) {
        Solution solution;
        if (!solve(symbols, &oldest_first[n], &value, &solution))
            continue;
        for (int later = n + 1; later < count; later++)
            oldest_first[later].value = apply(symbols, oldest_first[later].value, &solution);
    }
    return value;
}
