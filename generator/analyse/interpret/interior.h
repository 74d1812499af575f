/* The call away from the edges of the range.
 *
 * A stencil tests its indices, as in `i > 0`, `min(j + 1, n - 1)` or `(i + 1) % n`, but nearly all
 * calls get the same answers. A second run of the interpreter assumes those answers, and lists
 * what it has assumed. Its subscripts are then plain and its accesses certain, so that a window can
 * serve the calls for which the assumptions hold.
 *
 * The guess is that an index is above a small constant, and below an argument or a large constant.
 * A wrong guess costs only the window. */
#ifndef KGEN_INTERPRET_INTERIOR_H
#define KGEN_INTERPRET_INTERIOR_H

#include "analyse/interpret/machine.h"

/* Each is false, or LOST, if this is no test of an edge or if the run assumes nothing. */

/* Whether the value is not negative, or with `is_not_zero`, not zero. */
bool assume_test(Machine *machine, Polynomial value, bool is_not_zero, bool *truth);
Polynomial assume_remainder(Machine *machine, Polynomial dividend, Polynomial divisor);

#endif
