/* The wrappers for a compiler that reads other code than libclang did. */
#ifndef KGEN_FALLBACK_H
#define KGEN_FALLBACK_H

#include "plan/plan.h"

/* Why no wrapper is sure to be right if the assumption does not hold; NULL if the fallback is. */
const char *why_no_fallback(const Kernel *kernel, const Assumption *assumption);
/* For any of the kernel's other assumptions. It has no arrays, and proves nothing of the function.
 */
Plan plan_fallback(const Kernel *kernel, const Options *options);

#endif
