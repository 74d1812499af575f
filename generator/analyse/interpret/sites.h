/* The accesses that can race, each with the exact condition under which a call makes it.
 *
 * An access is left out if it is atomic, if kgen cannot tell which bytes it needs, or if another
 * call's store could not change what it does. */
#ifndef KGEN_SITES_H
#define KGEN_SITES_H

#include "analyse/interpret/machine.h"

/* False if it reads back the call's own store. */
bool note_load_site(Machine *machine, const Target *target, Type type);
/* A load of a struct counts for the members that the call then reads from its copy. */
void note_use_of_part(Machine *machine, const Value *value, Type type);
void note_store_site(Machine *machine, const Ir *store, const Value *address, const Value *stored);

#endif
