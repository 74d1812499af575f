/* Plain facts about types. */
#ifndef KGEN_CURSOR_TYPES_H
#define KGEN_CURSOR_TYPES_H

#include "clang/cursors.h"

/* Canonical. */
CXType type_of(CXCursor cursor);
const char *type_text(CXType type);
/* What a reference refers to, or else the type. */
CXType referred(CXType type);
/* Canonical, and without any array's dimensions. */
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
/* Of a class, whatever their qualifiers. */
bool is_same_class(CXType a, CXType b);
bool has_bases(CXType type);
/* The same but for qualifiers, so that a reference to one can bind to an object of the other. */
bool is_similar(CXType a, CXType b);

#endif
