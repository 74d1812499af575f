/* Polynomials with integer coefficients, such as the subscript k*n*n + j*n + i - 1.
 *
 * They are immutable and in a normal form, so equal polynomials have equal terms.
 *
 * A polynomial is "lost" if its value is not known, as when its coefficients or its size would pass
 * a limit. Like a NaN, that spreads to whatever is computed from it, so only a final result needs
 * to be tested. */
#ifndef KGEN_POLYNOMIAL_H
#define KGEN_POLYNOMIAL_H

#include "support/text.h"

typedef struct Symbol Symbol; /* see ir/symbol.h */

enum { MOST_FACTORS = 6, MOST_TERMS = 64 };

typedef struct {
    int64_t coefficient;
    int degree;
    const Symbol *factors[MOST_FACTORS]; /* in order of their numbers */
} Term;

/* Higher degrees come first. Zero has no terms. */
typedef struct {
    const Term *items;
    size_t count;
    bool is_lost;
} Polynomial;

#define ZERO ((Polynomial){0})
#define LOST ((Polynomial){.is_lost = true})

typedef LIST(Polynomial) Polynomials;

Polynomial from_number(int64_t number);
Polynomial from_symbol(const Symbol *symbol);
Polynomial from_term(Term term);

Polynomial plus(Polynomial a, Polynomial b);
Polynomial plus_number(Polynomial a, int64_t number);
Polynomial minus(Polynomial a, Polynomial b);
Polynomial times(Polynomial a, Polynomial b);
Polynomial scaled(Polynomial a, int64_t factor);
/* Lost unless the positive `divisor` divides every coefficient. */
Polynomial divided(Polynomial a, int64_t divisor);

/* A lost polynomial equals none. */
bool is_same_polynomial(Polynomial a, Polynomial b);
bool is_number(Polynomial a, int64_t *number);
/* The symbol that is all of the polynomial, or NULL. */
const Symbol *only_symbol(Polynomial a);
bool equals_number(Polynomial a, int64_t number);
int64_t constant_term(Polynomial a);
/* The coefficient of the term that has the same factors as `like`; 0 if there is none. */
int64_t coefficient_like(Polynomial a, const Term *like);
/* The terms that have `symbol` as a factor, each divided by it once. */
Polynomial cofactor(Polynomial a, const Symbol *symbol);

#endif
