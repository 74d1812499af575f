/* The second plan of a kernel. The generated source uses it if one of the kernel's assumptions
 * about macros (see model.h) fails at compile time, since the compiler then reads other code than
 * kgen analysed. */
#ifndef KGEN_FALLBACK_H
#define KGEN_FALLBACK_H

#include "plan/plan.h"

/* Why no wrapper is sure to be right if the assumption does not hold; NULL if the fallback is. */
const char *why_no_fallback(const Kernel *kernel, const Assumption *assumption);
/* One plan for all the assumptions that have a fallback. It relies on no analysis of the
 * function. */
Plan plan_fallback(const Kernel *kernel, const Options *options);

#endif
