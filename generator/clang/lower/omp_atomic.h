/* Statements under `#pragma omp atomic`.
 *
 * Each has one variable, x, which OpenMP asks to be written alike wherever it stands. This file
 * finds x and inserts the macros of <kgen/wrapper/omp_atomic.h> around it. In the IR, each mention
 * of x is a call of an atomic primitive on its address, and the statement works on the result. */
#ifndef KGEN_LOWER_OMP_ATOMIC_H
#define KGEN_LOWER_OMP_ATOMIC_H

#include "clang/lower/context.h"

/* Adds the edits and marks the nodes of x, or reports why not. `statement` may be NULL. */
void make_atomic(Unit *unit, const Source *source, const ForeignDirective *directive,
                 Node *statement);
/* For a marked node, which has been lowered to `place`. */
Lowered lower_atomic_access(Lowering *lowering, const Node *node, Lowered place);

#endif
