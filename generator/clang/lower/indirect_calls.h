/* Handles calls whose callee is not in the tree: through a pointer, to an override, or to a cleanup
 * function.
 *
 * They count as unseen. But if a possible callee has a barrier, a call of it is added, so that a
 * guarded kernel is refused. The same is done for one that kgen must edit, for `omp atomic` or a
 * symbol. Other candidates are left alone, because a call would make them device code. */
#ifndef KGEN_LOWER_INDIRECT_CALLS_H
#define KGEN_LOWER_INDIRECT_CALLS_H

#include "clang/lower/context.h"

/* The candidates are the functions of the pointer's type whose address is taken somewhere. */
void add_pointer_targets(Lowering *lowering, const Node *call);
void add_overrides(Lowering *lowering, CXCursor method, CXCursor at);
void add_cleanup_function(Lowering *lowering, const Node *variable);

#endif
