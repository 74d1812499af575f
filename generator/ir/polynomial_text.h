/* Polynomials as people read them, for --explain and --dump-ir. */
#ifndef KGEN_POLYNOMIAL_TEXT_H
#define KGEN_POLYNOMIAL_TEXT_H

#include "ir/polynomial.h"

/* As in "j*n + (i % 4) - 1". An unknown is "?", a loop's iteration is "{0..last}", and a value that
 * a branch chooses is "{a or b}". What nests deeply is cut short with "...". With `shows_bounds`,
 * it includes what is known of each value, as in not_negative(i - 1). */
const char *polynomial_text(Polynomial a, bool shows_bounds);

#endif
