/* Finds out whether a function may rely on the lanes of a warp running in lockstep, as
 *
 *     s[t] += s[t + 16]; s[t] += s[t + 8];
 *
 * does with a volatile `s`. It may if it has a load and a store whose order across lanes can
 * matter, at least one of them volatile, with no barrier or warp function between them. The
 * emulator then needs the steps that rewrite/lockstep.c inserts. */
#ifndef KGEN_ANALYSE_LOCKSTEP_H
#define KGEN_ANALYSE_LOCKSTEP_H

#include "ir/ir.h"
#include "support/map.h"

typedef struct {
    bool is_possible;
    /* A store and a load, in either order, by which lanes exchange a value, and between which no
     * step can go. NULL if there are none. */
    const Ir *store, *load;
} Lockstep;

/* `function` is a kernel's. `known` starts empty, and keeps what was found of each function for the
 * next call. */
Lockstep find_lockstep(const Function *function, Map *known);

#endif
