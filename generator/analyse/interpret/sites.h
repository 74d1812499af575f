/* Sites: the accesses that can race, each with the exact condition under which a call makes it.
 * analyse/races.c turns them into the race table.
 *
 * An access is left out if it is atomic, if kgen cannot tell which bytes it needs, or if another
 * call's store could not change what it does. A load of what the call has just stored is an example
 * of the last.
 *
 * This file also records the sites of local variables and the calls of warp collectives, for
 * analyse/kept_state.c and analyse/tails.c. */
#ifndef KGEN_SITES_H
#define KGEN_SITES_H

#include "analyse/interpret/machine.h"

/* Whether it is | or &. Many calls may do `*flags |= 4` with no harm. */
bool sets_bits(Operator operation);
/* False if it may read back the call's own store. */
bool note_load_site(Machine *machine, const Target *target, Type type);
/* A load of a struct counts for the members that the call then reads from its copy. */
void note_use_of_part(Machine *machine, const Value *value, Type type);
void note_store_site(Machine *machine, const Ir *store, const Value *address, const Value *stored);
/* Whether the site belongs in the race table. Call it after the run. */
bool counts_for_races(const Machine *machine, const Site *site);

/* `stored` is NULL for a load. */
void note_local_site(Machine *machine, const Target *target, Type type, const Value *stored);
/* A subscript that is not constant counts as 0. */
bool share_bytes(const LocalSite *a, const LocalSite *b);
/* Records the call if it is a warp collective. */
void note_collective(Machine *machine, const Ir *call, const Value **arguments);

/* Whether a branch chose the value from two. */
bool is_chosen(const Value *value);
/* The store as it is on one way of that branch, 0 or 1. */
Site way_of(const Site *store, int way);
bool stores_what_is_there(const Site *store);
/* Whether the store may put back the old value. `a[i] = mask[i] ? mean : a[i]` is no more certain
 * to change the element than a store under an `if`. A running maximum does not count, because the
 * array itself decides there. */
bool may_keep_element(const Site *store);
/* Whether it adds a masked value, as `a[i] += is_red * change` does; see masks.h. */
bool adds_under_mask(const Site *store);

#endif
