/* Rewrites or refuses the expressions that would mean something else on the objects of
 * clang/prepare/arrays.h than on C's pointers to rows: sizeof and `&`. */
#ifndef KGEN_PREPARE_ARRAY_USES_H
#define KGEN_PREPARE_ARRAY_USES_H

#include "clang/prepare/files.h"

/* Of this node alone. */
void rewrite_array_use(const UserFiles *files, UserFile *file, const Node *node);

#endif
