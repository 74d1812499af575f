/* What a wrapper may do without changing the result, judged from the kernel's accesses and effects.
 * Whether that pays is for shapes.c to say. A function named why_... gives the obstacle, such as
 * "it stores a[2*i]", or an empty reason if there is none. */
#ifndef KGEN_LEGALITY_H
#define KGEN_LEGALITY_H

#include "model.h"

/* Whether all that a call touches is element i of pointer parameters. */
Reason why_not_elementwise(const Kernel *kernel);
/* Whether a wrapper without restrict may start early: it is launched before the kernel ahead of it
 * has ended, and waits for that kernel itself. */
bool can_wait(const Kernel *kernel);
/* KGEN_VARIANT_WAITS, if the plain wrapper has it. */
unsigned waiting_flag(const Kernel *kernel);
/* Whether calls may work on copies of parts of its arrays, where those do not overlap. */
Reason why_not_staged(const Kernel *kernel);
/* Whether a call may get another value for an index, an integer or a pointer, if its subscripts
 * then lead to the same elements. */
Reason why_no_stand_in(const Kernel *kernel, ArgumentPart part);
/* Whether a written array and another are both without restrict. */
bool may_overlap(const Kernel *kernel);
/* Whether a launch can show that no written array overlaps another, so that all may be restrict. */
Reason why_not_disjoint(const Kernel *kernel);
/* The names of the arrays for which a launch cannot show that; NULL if there are none. */
const char *arrays_without_bounds(const Kernel *kernel);
/* Whether the user has declared every array restrict, as a parameter. */
bool are_all_restrict(const Kernel *kernel);
bool has_restrict(const Kernel *kernel);
/* Whether the user's restrict may go on the wrapper's own parameters. */
bool can_lift_restrict(const Kernel *kernel);
/* Whether its accesses must stay in their order, for all that kgen knows. */
Reason why_ordered(const Kernel *kernel);

#endif
