/* Which indices, integer arguments and pointers a call uses as values.
 *
 * A window calls the function with stand-ins for them, such as 0 for `i` and a local buffer for
 * `a`. That is right for those that only form the addresses of arrays' elements. So each other use
 * of a value must be "observed": `a[i + 1] = i` observes `i` when it stores it, but not in the sum.
 * Copies need not be, and nor need arithmetic whose result is still a polynomial. */
#ifndef KGEN_INTERPRET_VALUE_USES_H
#define KGEN_INTERPRET_VALUE_USES_H

#include "analyse/interpret/machine.h"

void observe(Machine *machine, const Value *value);
void observe_number(Machine *machine, Polynomial number);
/* All that has been written to a local variable. */
void observe_region(Machine *machine, const Write *writes, const Region *region);

/* A stand-in for a divisor must not be 0. */
void note_divisor(Machine *machine, Polynomial divisor);
/* Of a number or a pointer. Bytes that are read in two ways, as in a union, can have no stand-in.
 */
void note_argument_read(Machine *machine, int parameter, int64_t offset, Type type);

#endif
