/* The wrappers of a scan. */
#ifndef KGEN_PLAN_SCANS_H
#define KGEN_PLAN_SCANS_H

#include "plan/plan.h"

/* `variant` is what all of the kernel's wrappers have in common. */
void plan_scan(Plan *plan, Variant variant, Request request, const Backend *backend);

#endif
