/* The faster wrappers that go ahead of a GPU kernel's plain one: first those of staging.h, and then
 * _items (several calls for each thread) or _restrict (one call, with restrict pointers).
 *
 * Each is added if it is legal and likely to be faster. It gets the conditions under which a launch
 * may take it, and a reason for --explain. */
#ifndef KGEN_FAST_PATHS_H
#define KGEN_FAST_PATHS_H

#include "plan/plan.h"

/* `variant` is the plain one. `items` is the pragma's, or 0. Without it, only a large range gets
 * several. */
void plan_fast_paths(Plan *plan, Variant variant, int items, const Backend *backend);

#endif
