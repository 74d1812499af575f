/* Works out which launches may end inside a warp, or under `active` inside a block.
 *
 * After `if (i < n / 32 * 32) v = kgen_warp_sum(v);` no call in a short last warp shuffles. The
 * result is two formulas, which <kgen/races.h> explains. */
#ifndef KGEN_ANALYSE_TAILS_H
#define KGEN_ANALYSE_TAILS_H

#include "analyse/interpret/machine.h"

/* Needs the kernel's `needs_whole_warps` and `repeated_stores`. */
Tail find_tail(const Machine *machine);
/* Into the present arena. */
Tail copy_tail(const Tail *tail);
bool is_same_tail(const Tail *a, const Tail *b);

#endif
