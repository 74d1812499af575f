/* The wrappers of a scan. On a GPU, each block scans one tile of the range, and waits for the
 * partial results of the tiles before it. In order of preference, the wrappers are _staged, _items
 * and the plain one. The cpu backend has one loop. */
#ifndef KGEN_PLAN_SCANS_H
#define KGEN_PLAN_SCANS_H

#include "plan/plan.h"

/* `variant` is what all of the kernel's wrappers have in common. */
void plan_scan(Plan *plan, Variant variant, Request request, const Backend *backend);

#endif
