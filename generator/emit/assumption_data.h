/* The checks that the compiler reads the same code as kgen analysed.
 *
 * An assumption is something that libclang saw of the macros, such as that FAST is not defined. The
 * source tests each one with #if, and defines KGEN_MISREAD_<number> if it does not hold. A kernel
 * that rests on it then takes its fallback, which is planned with no analysis (plan/fallback.h). If
 * no fallback is sure to be right, the source has an #error. */
#ifndef KGEN_ASSUMPTION_DATA_H
#define KGEN_ASSUMPTION_DATA_H

#include "plan/plan.h"
#include "support/template.h"

/* `data` has an item of `kernels` for each plan already. Returns whether the source checks any
 * function's signature. */
bool add_assumption_data(json_t *data, Plans plans, const Options *options);

#endif
