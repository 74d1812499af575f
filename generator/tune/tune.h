/* --tune and --tuned: more variants, ahead of those that the plans have. */
#ifndef KGEN_TUNE_H
#define KGEN_TUNE_H

#include "plan/plan.h"

/* Checks every tune() list, whatever the options. --tuned's file joins the dependencies. */
void tune_plans(Module *module, Plans plans, const Options *options);

#endif
