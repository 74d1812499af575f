/* Arithmetic on polynomials. Terms stay sorted, so a sum is a merge of two lists. Any overflow
 * gives LOST. */
#include "ir/polynomial.h"

#include "ir/symbol.h"

static int compare_factors(const Term *a, const Term *b)
{
    if (a->degree != b->degree)
        return b->degree - a->degree;
    for (int n = 0; n < a->degree; n++)
        if (a->factors[n] != b->factors[n])
            return a->factors[n]->number < b->factors[n]->number ? -1 : 1;
    return 0;
}

/* INT64_MIN has no negative, so it is never a coefficient. */
Polynomial from_term(Term term)
{
    if (term.coefficient == 0 || term.coefficient == INT64_MIN)
        return term.coefficient ? LOST : ZERO;
    Term *kept = NEW(Term);
    *kept = term;
    return (Polynomial){kept, 1, false};
}

Polynomial from_number(int64_t number)
{
    return from_term((Term){.coefficient = number});
}

Polynomial from_symbol(const Symbol *symbol)
{
    return from_term((Term){1, 1, {symbol}});
}

Polynomial plus(Polynomial a, Polynomial b)
{
    if (a.is_lost || b.is_lost)
        return LOST;
    if (!a.count || !b.count)
        return a.count ? a : b;
    Term *terms = arena_alloc((a.count + b.count) * sizeof(Term));
    size_t count = 0;
    for (size_t left = 0, right = 0; left < a.count || right < b.count;) {
        const int order = left == a.count    ? 1
                          : right == b.count ? -1
                                             : compare_factors(&a.items[left], &b.items[right]);
        Term term = order <= 0 ? a.items[left++] : b.items[right++];
        if (order == 0 && (__builtin_add_overflow(term.coefficient, b.items[right++].coefficient,
                                                  &term.coefficient) ||
                           term.coefficient == INT64_MIN))
            return LOST;
        if (term.coefficient)
            terms[count++] = term;
    }
    return count > MOST_TERMS ? LOST : (Polynomial){terms, count, false};
}

Polynomial plus_number(Polynomial a, int64_t number)
{
    return plus(a, from_number(number));
}

Polynomial minus(Polynomial a, Polynomial b)
{
    return plus(a, scaled(b, -1));
}

/* Multiplying by one term keeps the order of the others. */
static Polynomial times_term(Polynomial a, const Term *by)
{
    if (a.is_lost)
        return LOST;
    Term *terms = arena_alloc(a.count * sizeof(Term));
    for (size_t n = 0; n < a.count; n++) {
        Term *term = &terms[n];
        *term = a.items[n];
        if (term->degree + by->degree > MOST_FACTORS ||
            __builtin_mul_overflow(term->coefficient, by->coefficient, &term->coefficient) ||
            term->coefficient == INT64_MIN)
            return LOST;
        for (int added = 0; added < by->degree; added++) {
            int at = term->degree++;
            for (; at > 0 && term->factors[at - 1]->number > by->factors[added]->number; at--)
                term->factors[at] = term->factors[at - 1];
            term->factors[at] = by->factors[added];
        }
    }
    return (Polynomial){terms, a.count, false};
}

Polynomial times(Polynomial a, Polynomial b)
{
    if (a.is_lost || b.is_lost || a.count * b.count > MOST_TERMS)
        return LOST;
    Polynomial product = ZERO;
    EACH(term, b)
        product = plus(product, times_term(a, term));
    return product;
}

Polynomial scaled(Polynomial a, int64_t factor)
{
    if (factor == 0)
        return times(a, ZERO);
    return factor == 1 ? a : times_term(a, &(Term){.coefficient = factor});
}

Polynomial divided(Polynomial a, int64_t divisor)
{
    Term *terms = arena_alloc(a.count * sizeof(Term));
    for (size_t n = 0; n < a.count; n++) {
        if (a.items[n].coefficient % divisor)
            return LOST;
        terms[n] = a.items[n];
        terms[n].coefficient /= divisor;
    }
    return (Polynomial){terms, a.count, a.is_lost};
}

bool is_same_polynomial(Polynomial a, Polynomial b)
{
    if (a.is_lost || b.is_lost || a.count != b.count)
        return false;
    for (size_t n = 0; n < a.count; n++)
        if (a.items[n].coefficient != b.items[n].coefficient ||
            compare_factors(&a.items[n], &b.items[n]))
            return false;
    return true;
}

int64_t constant_term(Polynomial a)
{
    return coefficient_like(a, &(Term){0});
}

bool is_number(Polynomial a, int64_t *number)
{
    *number = constant_term(a);
    return !a.is_lost && (!a.count || a.items[0].degree == 0);
}

const Symbol *only_symbol(Polynomial a)
{
    const bool is_one = a.count == 1 && a.items[0].degree == 1 && a.items[0].coefficient == 1;
    return is_one ? a.items[0].factors[0] : NULL;
}

bool equals_number(Polynomial a, int64_t number)
{
    int64_t value = 0;
    return is_number(a, &value) && value == number;
}

int64_t coefficient_like(Polynomial a, const Term *like)
{
    EACH(term, a)
        if (compare_factors(term, like) == 0)
            return term->coefficient;
    return 0;
}

Polynomial cofactor(Polynomial a, const Symbol *symbol)
{
    Polynomial sum = a.is_lost ? LOST : ZERO;
    EACH(term, a) {
        Term rest = {.coefficient = term->coefficient};
        for (int n = 0; n < term->degree; n++)
            if (term->factors[n] != symbol || rest.degree < n)
                rest.factors[rest.degree++] = term->factors[n];
        if (rest.degree < term->degree)
            sum = plus(sum, from_term(rest));
    }
    return sum;
}
