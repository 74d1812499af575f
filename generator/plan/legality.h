/* What a wrapper may do without changing the result. Each reason is empty if it may. */
#ifndef KGEN_LEGALITY_H
#define KGEN_LEGALITY_H

#include "model.h"

/* Whether all that a call touches is element i of pointer parameters. */
Reason why_not_elementwise(const Kernel *kernel);
/* Whether, besides, copies in registers can stand in for those elements. */
Reason why_not_stageable(const Kernel *kernel);
/* Whether a launch can show that no written array overlaps another, so that all may be restrict.
 * `culprit` is set if it could, were that array declared restrict. */
Reason why_not_disjoint(const Kernel *kernel, const Array **culprit);
/* Whether the user has declared every array restrict, as a parameter. */
bool are_all_restrict(const Kernel *kernel);
bool has_restrict(const Kernel *kernel);
/* Whether the user's restrict may go on the wrapper's own parameters. */
bool can_lift_restrict(const Kernel *kernel);
/* Whether its accesses must stay in their order, for all that kgen knows. */
Reason why_ordered(const Kernel *kernel);

#endif
