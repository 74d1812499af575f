/* Makes the IR's Variable for a variable with static storage, and decides its home: the host, the
 * device, or a symbol's copy. Using one may add an effect, as threadIdx and __shared__ do. A small
 * constant table of integers also gets its values, for the analyses. */
#ifndef KGEN_LOWER_GLOBALS_H
#define KGEN_LOWER_GLOBALS_H

#include "clang/lower/context.h"

bool has_static_storage(CXCursor variable);
/* With __device__, __constant__ or __managed__. */
bool is_marked_for_device(CXCursor variable);
/* By thread_local and its kin, or by OpenMP's threadprivate. */
bool is_private_to_thread(const FunctionTable *table, CXCursor variable);
/* `node` names or declares it. */
const Variable *use_global(Lowering *lowering, CXCursor variable, const Node *node);

#endif
