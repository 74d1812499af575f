/* Whether a function may rely on the lanes of a warp running in lockstep: whether it has a volatile
 * load and a volatile store with no barrier or warp function between them, whose order
 * across lanes may matter. */
#ifndef KGEN_ANALYSE_LOCKSTEP_H
#define KGEN_ANALYSE_LOCKSTEP_H

#include "ir/ir.h"
#include "support/map.h"

typedef struct {
    bool is_possible;
    bool is_likely; /* the two are different elements of arrays, as in a reduction or a scan */
    /* A store, and a later load of what a nearby lane stores there, of which one cannot be edited.
     * NULL if there are none. */
    const Ir *store, *load;
} Lockstep;

/* `known` starts empty, and keeps what was found of each function for the next call. */
Lockstep find_lockstep(const Function *function, Map *known);

#endif
