/* What the conditions on a path say, and how that narrows a subscript. After `if (i > 0)`, i is
 * rewritten as not_negative(i - 1) + 1, so the interval of x[i - 1] starts at 0 and not at -1. */
#ifndef KGEN_INTERPRET_CONSTRAINTS_H
#define KGEN_INTERPRET_CONSTRAINTS_H

#include "analyse/interpret/machine.h"

/* Constraints may be forgotten, but never made up. */
const Constraint *with_constraint(const Constraint *constraints, Polynomial value,
                                  bool is_not_zero);
const Constraint *with_constraints(const Constraint *constraints, const Constraint *more);
bool has_constraint(const Constraint *constraints, Polynomial value, bool is_not_zero);
const Constraint *common_constraints(const Constraint *a, const Constraint *b);
/* Equal to `value` wherever the constraints hold, and with an interval that may be smaller. */
Polynomial narrow(Symbols *symbols, Polynomial value, const Constraint *constraints);

#endif
