/* The wrappers that call the function on copies: _staged and _staged_narrow, with windows in
 * registers, and _tiled, with a tile in shared memory. This picks their shapes. */
#ifndef KGEN_PLAN_STAGING_H
#define KGEN_PLAN_STAGING_H

#include "plan/plan.h"

/* `variant` is the plain one, and `items` is the pragma's, or 0. Each is true if it adds one. */
bool plan_windows(Plan *plan, Variant variant, int items, const Backend *backend);
/* `variant` has restrict pointers. */
bool plan_tiled(Plan *plan, Variant variant);

#endif
