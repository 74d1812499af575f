/* Solves a linear equation in bounded integers. Fill in the terms, call kgen_prepare_equation once,
 * and then call kgen_solve for each sum. */
#ifndef KGEN_CORE_EQUATION_H
#define KGEN_CORE_EQUATION_H

#include "formulas.h"

#include <stdbool.h>
#include <stdint.h>

#pragma GCC visibility push(hidden)

enum { KGEN_MAX_TERMS = 2 * KGEN_VARIABLES, KGEN_SAMPLES = 5 };

typedef struct kgen_term {
    int64_t coefficient; /* not 0 */
    int64_t low, high;
    int64_t *solution;
    /* Set by kgen_prepare_equation, for this term and those after it: the bounds of their sum, and
     * the greatest common divisor of their coefficients. */
    int64_t least, greatest, divisor;
} kgen_term;

typedef struct kgen_equation {
    kgen_term terms[KGEN_MAX_TERMS + 1];
    int count;
    int budget; /* how many values may still be tried, over all calls of kgen_solve */
    /* Called with each solution in place, until it returns true. */
    bool (*accepts)(void *context);
    void *context;
} kgen_equation;

/* False if the sums are too large to compute. Afterwards terms[0] describes the whole sum. */
bool kgen_prepare_equation(kgen_equation *equation);
/* Whether a solution was accepted. */
bool kgen_solve(kgen_equation *equation, int64_t sum);

/* The nth of KGEN_SAMPLES numbers from 0 to `last`: the first two, the middle two and the last. It
 * is -1 where it would repeat an earlier one. */
int64_t kgen_sample(int n, int64_t last);

#pragma GCC visibility pop

#endif
