/* Finds code that waits for a whole grid through cooperative groups, as `this_grid().sync()` does.
 * Its team needs a cooperative launch.
 *
 * thread_group::sync() picks the kind of barrier at run time, so every caller of it seems to reach
 * the grid's. That counts only where the user's code turns a grid_group into a thread_group. */
#ifndef KGEN_LOWER_GRID_GROUPS_H
#define KGEN_LOWER_GRID_GROUPS_H

#include "clang/lower/context.h"

void note_grid_call(Lowering *lowering, CXCursor callee, CXCursor at);
/* The types are classes, or pointers to them. */
void note_grid_conversion(Lowering *lowering, CXType from, CXType to, CXCursor at);

#endif
