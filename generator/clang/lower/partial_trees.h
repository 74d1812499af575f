/* Handles a function of which libclang has dropped a part, because of a built-in that it does not
 * know (clang/built_ins.h). The effects and calls of the missing part are estimated from the
 * function's words. Where that is not enough to keep a result right, the function is refused. */
#ifndef KGEN_LOWER_PARTIAL_TREES_H
#define KGEN_LOWER_PARTIAL_TREES_H

#include "clang/lower/context.h"

/* Does nothing for a function whose tree is whole. */
void add_missing_parts(Lowering *lowering);

#endif
