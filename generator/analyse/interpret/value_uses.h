/* Finds which indices, integer arguments and pointers a call uses as values.
 *
 * A window (see plan/window.h) calls the function with stand-ins for them, such as 0 for `i` and a
 * local buffer for `a`. That is right only for those that just form the addresses of arrays'
 * elements. So the interpreter must report every other use of a value here. In `a[i + 1] = i`, the
 * `i` that is stored is such a use, and the one in the subscript is not. A copy is none, and nor is
 * arithmetic whose result is still a polynomial. */
#ifndef KGEN_INTERPRET_VALUE_USES_H
#define KGEN_INTERPRET_VALUE_USES_H

#include "analyse/interpret/machine.h"

void use_as_value(Machine *machine, const Value *value);
void use_number_as_value(Machine *machine, Polynomial number);
/* Counts all that has been written to a local variable as used. */
void use_region_as_value(Machine *machine, const Write *writes, const Region *region);

/* A stand-in for a divisor must not be 0. */
void note_divisor(Machine *machine, Polynomial divisor);
/* For each read of a number or a pointer in an argument. Bytes that are read in two ways, as in a
 * union, can have no stand-in. */
void note_argument_read(Machine *machine, int parameter, int64_t offset, Type type);

#endif
