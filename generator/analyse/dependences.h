/* Which accesses of one call may depend on an earlier store of the same call. */
#ifndef KGEN_DEPENDENCES_H
#define KGEN_DEPENDENCES_H

#include "analyse/interpret/machine.h"

/* Whether a store to the region may come first; with NULL, any store. */
bool follows_store(const Machine *machine, const Touch *touch, const Region *region);
Dependences find_dependences(const Machine *machine);

#endif
