/* Handles sizeof and `&` on a pointer to rows of variable length. clang/prepare/arrays.h turns that
 * pointer into an object, on which they would mean something else. `sizeof a[0]` becomes a product
 * of the lengths, and `&a[j]` is refused. */
#ifndef KGEN_PREPARE_ARRAY_USES_H
#define KGEN_PREPARE_ARRAY_USES_H

#include "clang/prepare/files.h"

/* Looks at this node only, not at its children. */
void rewrite_array_use(const UserFiles *files, UserFile *file, const Node *node);

#endif
