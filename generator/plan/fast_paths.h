/* The wrappers that go ahead of a GPU kernel's plain one, each with the conditions under which a
 * launch may take it. */
#ifndef KGEN_FAST_PATHS_H
#define KGEN_FAST_PATHS_H

#include "plan/plan.h"

/* `items` is the pragma's, or 0. Without it, a wrapper has to earn its place at each launch. */
void plan_fast_paths(Plan *plan, Variant plain, int items);
/* KGEN_VARIANT_WAITS, if a wrapper without restrict may have it. */
unsigned waiting_flag(const Kernel *kernel);

#endif
