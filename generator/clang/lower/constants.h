/* Constants with static storage. One whose value alone is used is folded into the code; one that is
 * indexed or referred to needs a copy on the device. */
#ifndef KGEN_LOWER_CONSTANTS_H
#define KGEN_LOWER_CONSTANTS_H

#include "clang/lower/context.h"

void use_host_variable(Lowering *lowering, CXCursor variable, const Node *name);

#endif
