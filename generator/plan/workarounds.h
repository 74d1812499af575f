/* What is legal, but must be avoided because a compiler gets it wrong. docs/internals.md
 * lists the faults. */
#ifndef KGEN_WORKAROUNDS_H
#define KGEN_WORKAROUNDS_H

#include "model.h"

/* Whether nvcc may load a stale value if the wrapper's pointers are restrict: all of them if the
 * arrays are disjoint, or else those that the user declared so. */
bool restrict_may_mislead_nvcc(const Kernel *kernel, bool are_disjoint);
/* Whether a wrapper that has not checked the arrays must hide from nvcc where the pointers come
 * from. */
bool restrict_may_spread(const Kernel *kernel);
/* Whether a reduction's blocks may stride over the range. */
bool can_stride(const Kernel *kernel);
/* Why a host compiler must not be told that the calls are independent; NULL if it may. */
const char *why_not_vectorised(const Kernel *kernel, bool are_disjoint);

#endif
