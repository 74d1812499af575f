/* Types as the IR sees them: kinds, sizes, and the offsets of their parts, all in bytes. */
#ifndef KGEN_LAYOUT_H
#define KGEN_LAYOUT_H

#include "model.h"
#include "clang/cursor_types.h"

enum { UNKNOWN_OFFSET = -1 };

/* A reference is a pointer. */
Type ir_type_of(CXType type);
/* The same for a value or a parameter, where an array stands for a pointer. */
Type decayed_type_of(CXType type);
/* Within an object of type `holder`, which may have the field by way of a base or an unnamed
 * union. For a bit-field, that of the class which declares it. */
int64_t offset_of_field(CXType holder, CXCursor field);
/* libclang does not say where bases are, so this is 0 where that is certain, and else unknown. */
int64_t offset_of_base(CXType derived, CXType base);
/* The bytes after a class's last field, which may be too few if it has several bases; otherwise 0.
 */
int64_t padding_at_end(CXType type);
/* The first few hundred, named after `prefix`. */
Members members_within(CXType type, const char *prefix);

#endif
