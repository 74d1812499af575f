/* Translates libclang's types to the IR's, which have only a kind and a size, and finds the offsets
 * of fields and base classes. All sizes and offsets are in bytes. */
#ifndef KGEN_LAYOUT_H
#define KGEN_LAYOUT_H

#include "model.h"
#include "clang/cursor_types.h"

enum { UNKNOWN_OFFSET = -1 };

/* A reference is a pointer. */
Type ir_type_of(CXType type);
/* The same for a value or a parameter, where an array decays to a pointer. */
Type decayed_type_of(CXType type);
/* The field's offset in an object of type `holder`, which may have it through a base or an unnamed
 * union. For a bit-field, the offset of the class that declares it. */
int64_t offset_of_field(CXType holder, CXCursor field);
/* libclang does not say where bases are, so this is 0 where that is certain, and else unknown. */
int64_t offset_of_base(CXType derived, CXType base);
/* The bytes after a class's last field, which may be too few if it has several bases; otherwise 0.
 */
int64_t padding_at_end(CXType type);
/* The integers and pointers inside a class, up to a limit. Their names start with `prefix`. */
Members members_within(CXType type, const char *prefix);

#endif
