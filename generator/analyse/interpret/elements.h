/* The accumulators of `reduce(op: p[0:N])`.
 *
 * A subscript may be unknown, so their contents are not followed. Each load gives the running value
 * of its element, and each store is checked on the spot: it must hold that element's running value,
 * combined by the reduction's operator, or no running value at all. See accumulators.h. */
#ifndef KGEN_INTERPRET_ELEMENTS_H
#define KGEN_INTERPRET_ELEMENTS_H

#include "analyse/interpret/machine.h"

static inline bool is_accumulator_array(const Region *region)
{
    return region->reduction && region->reduction->length;
}

/* `address` is the value of the IR_ADDRESS `node`. Each load of `key[i]` gives a new unknown
 * number, so the second `p[key[i]]` of an update gets the address that the first one had. */
const Value *remembered_address(Machine *machine, const Ir *node, const Value *address);
const Value *load_element(Machine *machine, const Target *target, Type type);
void store_element(Machine *machine, const Target *target, Type type, const Value *value);
/* Of what is computed from the running values of two elements; either may be NULL. */
const Polynomial *common_element(const Polynomial *a, const Polynomial *b);

#endif
