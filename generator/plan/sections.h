/* How calls reach the accumulators of an array section, `reduce(op: p[0:N])`.
 *
 * Initialising and merging N accumulators for each call takes N times as long as updating one. So a
 * function that only combines into them works in place, on its thread's partial results. */
#ifndef KGEN_PLAN_SECTIONS_H
#define KGEN_PLAN_SECTIONS_H

#include "plan/plan.h"

/* NULL if calls may work in place. */
const char *why_not_in_place(const Kernel *kernel, const Parameter *reduction);
/* For --explain. */
void explain_sections(Plan *plan);

#endif
