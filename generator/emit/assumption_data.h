/* The checks that the compiler reads the code that kgen analysed, and the wrappers that each kernel
 * falls back to if it does not. */
#ifndef KGEN_ASSUMPTION_DATA_H
#define KGEN_ASSUMPTION_DATA_H

#include "plan/plan.h"
#include "support/template.h"

/* `data` has the file's names already, and an item of `kernels` for each plan. */
void add_assumption_data(json_t *data, Plans plans, const Options *options);

#endif
