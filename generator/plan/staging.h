/* The wrappers that call the function on copies: _staged and _staged_narrow, with windows in
 * registers, and _tiled, with a tile in shared memory. */
#ifndef KGEN_PLAN_STAGING_H
#define KGEN_PLAN_STAGING_H

#include "plan/plan.h"

/* `variant` is the plain one, and `items` is the pragma's, or 0. True if it adds any. */
bool plan_windows(Plan *plan, Variant variant, int items, const Backend *backend);
/* For a kernel that those do not suit. `variant` has restrict pointers. */
void plan_restrict_staging(Plan *plan, Variant variant, const Backend *backend);

#endif
