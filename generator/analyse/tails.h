/* The tail of a range is its last warp or block, if the range does not fill it. A tail is a problem
 * if its calls shuffle with lanes that have returned, or if clamped threads repeat a store.
 *
 * This works out when that happens. With `if (i < n / 32 * 32) v = kgen_warp_sum(v);` no call in a
 * short last warp shuffles, so any range may be launched. The result is two formulas, which
 * <kgen/races.h> explains. */
#ifndef KGEN_ANALYSE_TAILS_H
#define KGEN_ANALYSE_TAILS_H

#include "analyse/interpret/machine.h"

/* Needs the kernel's `needs_whole_warps` and `thread_uses`. */
Tail find_tail(const Machine *machine);
/* Into the present arena. */
Tail copy_tail(const Tail *tail);
bool is_same_tail(const Tail *a, const Tail *b);

#endif
