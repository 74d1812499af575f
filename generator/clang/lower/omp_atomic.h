/* Makes a statement under `#pragma omp atomic` atomic on every backend.
 *
 * Each such statement has one variable, x, which OpenMP requires to be spelt the same throughout.
 * This file finds x, and inserts the macros of <kgen/wrapper/omp_atomic.h> around it:
 *
 *     y[k] += v;     becomes     KGEN_ATOMIC(as_written, 0, y[k]) += v;
 *
 * In the IR, each mention of x is a call of an atomic primitive on its address, and the statement
 * works on the result. */
#ifndef KGEN_LOWER_OMP_ATOMIC_H
#define KGEN_LOWER_OMP_ATOMIC_H

#include "clang/lower/context.h"

/* Adds the edits and marks the nodes of x, or reports why not. `statement` may be NULL. */
void make_atomic(Unit *unit, const Source *source, const ForeignDirective *directive,
                 Node *statement);
/* For a node of x, which has been lowered to `place`. */
Lowered lower_atomic_access(Lowering *lowering, const Node *node, Lowered place);

#endif
