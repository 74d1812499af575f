/* Decides what a kernel's use of a constant with static storage needs. The compiler folds a use of
 * only its value, as in `2 * PI`. One that is indexed or referred to, as in `weights[k]`, is a
 * table, and needs a copy on the device. */
#ifndef KGEN_LOWER_CONSTANTS_H
#define KGEN_LOWER_CONSTANTS_H

#include "clang/lower/context.h"

void use_host_variable(Lowering *lowering, CXCursor variable, const Node *name);

#endif
