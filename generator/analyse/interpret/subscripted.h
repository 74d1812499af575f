/* The accumulator of `reduce(op: p[subscript])` is one local variable, as any other is. The call
 * gets its address less the subscript, so only p[subscript] leads back to it. */
#ifndef KGEN_INTERPRET_SUBSCRIPTED_H
#define KGEN_INTERPRET_SUBSCRIPTED_H

#include "analyse/interpret/machine.h"

bool is_subscripted(const Region *region);
/* The function's argument, from the accumulator's address. */
const Value *array_around(Machine *machine, const Value *accumulator);
/* For an access at an offset that is not constant: whether it may be to another element of `p`, and
 * not to an array inside the accumulator. */
bool may_be_other_element(const Target *target);
/* When the call has ended. */
void note_unfollowed(const Machine *machine);

#endif
