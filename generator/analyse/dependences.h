/* Which accesses of one call may depend on an earlier store of the same call. In `a[i] = 0; y[i] =
 * b[i];` the load depends on the store if `a` and `b` overlap. The plan needs this before it adds
 * restrict or vectorises a loop. */
#ifndef KGEN_DEPENDENCES_H
#define KGEN_DEPENDENCES_H

#include "analyse/interpret/machine.h"

/* Whether a store to the region may come first; with NULL, any store. */
bool follows_store(const Machine *machine, const RawAccess *raw, const Region *region);
Dependences find_dependences(const Machine *machine);

#endif
