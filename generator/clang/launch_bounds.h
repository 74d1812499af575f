/* A team's own __launch_bounds__, which stand in for the clauses that its pragma leaves out.
 *
 * The prelude turns them into an annotation that holds their expanded arguments, so they are found
 * through macros and on any declaration. */
#ifndef KGEN_LAUNCH_BOUNDS_H
#define KGEN_LAUNCH_BOUNDS_H

#include "clang/reading.h"

/* Empty if the attribute is another one. */
Phrases launch_bounds_in(const Unit *unit, CXCursor attribute);
/* The reading's pragma, with the clauses that the bounds of `declaration` add. */
const Pragma *inherit_launch_bounds(KernelReading *reading, CXCursor declaration);
/* Drops the inherited clauses in which two views of a kernel differ. Returns whether it did. */
bool merge_inherited_bounds(Kernel *kernel, Kernel *other);

#endif
