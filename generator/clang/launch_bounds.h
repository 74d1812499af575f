/* Turns a team's own __launch_bounds__ into the clauses that its pragma leaves out. For example,
 * `__launch_bounds__(256, 2)` gives max_threads(256) and min_blocks(2).
 *
 * The prelude makes the attribute an annotation that holds its expanded arguments, so it is found
 * through macros and on any declaration. */
#ifndef KGEN_LAUNCH_BOUNDS_H
#define KGEN_LAUNCH_BOUNDS_H

#include "clang/reading.h"

/* The arguments of the attribute; empty if it is not __launch_bounds__. */
Phrases launch_bounds_in(const Unit *unit, CXCursor attribute);
/* The reading's pragma, with the clauses that the bounds of `declaration` add. */
const Pragma *inherit_launch_bounds(KernelReading *reading, CXCursor declaration);
/* Drops the inherited clauses whose values differ between two targets. True if there were any. */
bool merge_inherited_bounds(Kernel *kernel, Kernel *other);

#endif
