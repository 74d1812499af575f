/* Profile-guided tuning. --tune adds the wrappers of each kernel's candidates, so that a run of the
 * program can time them. --tuned=FILE reads those times, and adds each architecture's winner. Both
 * go ahead of the wrappers that the plan has. */
#ifndef KGEN_TUNE_H
#define KGEN_TUNE_H

#include "plan/plan.h"

/* Checks every tune() list, whatever the options. --tuned's file joins the dependencies. */
void tune_plans(Module *module, Plans plans, const Options *options);

#endif
