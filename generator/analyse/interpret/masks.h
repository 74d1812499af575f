/* Recognises masks: factors that may be 0, by which branch-free code leaves an element as it is.
 *
 * `u[k] += (k & 1) * change` and `u[k] += is_red ? change : 0` mean a store under an `if`. The race
 * check must not take them for stores that always change the element. */
#ifndef KGEN_INTERPRET_MASKS_H
#define KGEN_INTERPRET_MASKS_H

#include "analyse/interpret/machine.h"

/* Gives the origin of an operator's result what its operands say about masks. `right` may be NULL,
 * and a conversion is OPERATOR_NONE. */
const Origin *with_masks(const Origin *origin, Operator operation, const Value *left,
                         const Value *right);

#endif
