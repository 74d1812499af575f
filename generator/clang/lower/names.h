/* Lowers the names of variables, functions and members. A variable or a field becomes a place, an
 * integer constant becomes its value, and a reference is followed as a pointer. */
#ifndef KGEN_LOWER_NAMES_H
#define KGEN_LOWER_NAMES_H

#include "clang/lower/context.h"

Lowered lower_name(Lowering *lowering, const Node *node);
Lowered lower_member(Lowering *lowering, const Node *node);
/* A parameter, a local or a captured variable of this function. Its `ir` is NULL if it is none. */
Lowered find_local(Lowering *lowering, CXCursor variable);
/* The value of `this`, which in a lambda is the captured one. */
Ir *lower_this(Lowering *lowering);
/* The class that this points to. */
CXType class_of_this(const Lowering *lowering);
/* The address of a base, or of the object that it is a base of. */
Ir *convert_class(Ir *address, CXType from, CXType to);

#endif
