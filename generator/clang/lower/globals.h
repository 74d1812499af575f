/* Variables with static storage: the effects of using one, and which need a copy on the device. */
#ifndef KGEN_LOWER_GLOBALS_H
#define KGEN_LOWER_GLOBALS_H

#include "clang/lower/context.h"

bool has_static_storage(CXCursor variable);
/* `node` names or declares it. */
const Variable *use_global(Lowering *lowering, CXCursor variable, const Node *node);

#endif
