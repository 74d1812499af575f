/* Simple questions about libclang's types. Most of them expect a canonical type, which has no
 * typedefs, as type_of() gives. */
#ifndef KGEN_CURSOR_TYPES_H
#define KGEN_CURSOR_TYPES_H

#include "clang/cursors.h"

/* The cursor's canonical type. */
CXType type_of(CXCursor cursor);
const char *type_text(CXType type);
/* What a reference refers to, or else the type. */
CXType referred(CXType type);
/* The canonical type without any array dimensions: float for float[3][4]. */
CXType innermost_element(CXType type);
Cursors fields_of(CXType type);
/* Whether even a const object of the type may change. */
bool has_mutable_field(CXType type);
bool is_integer(CXType type);
bool is_floating(CXType type);
bool is_array(CXType type);
/* Whether it is an array of variable length, or leads to one. */
bool has_variable_length(CXType type);
bool is_reference(CXType type);
/* libclang shows a parameter that is written as an array with its array type. */
bool is_pointer_like(CXType type);
/* What a pointer, a reference or an array parameter leads to. */
CXType pointee_of(CXType type);
/* Whether both are the same class, ignoring qualifiers. */
bool is_same_class(CXType a, CXType b);
bool has_bases(CXType type);
/* Whether they differ only in qualifiers, so that a reference to one can bind to the other. */
bool is_similar(CXType a, CXType b);

#endif
