/* Adds the calls that have no expression in the source: destructors, the constructors of bases and
 * fields, default member initialisers, and the iterators of a range-based for.
 *
 * libclang lists the fields of an instantiated class, but not its functions or bases. Those come
 * from a probe where the class can be named. Otherwise they come from its template, and whatever
 * depends on the arguments counts as unseen. */
#ifndef KGEN_LOWER_IMPLICIT_CALLS_H
#define KGEN_LOWER_IMPLICIT_CALLS_H

#include "clang/lower/context.h"

/* A part of an object, and the code that initialises it. */
typedef struct {
    int64_t offset; /* -1 for a base, which comes first */
    Ir *ir;
} Initialiser;

typedef LIST(Initialiser) Initialisers;

Initialiser lower_field_initialiser(Lowering *lowering, CXCursor field, const Node *value);
/* The body of an implicit function. */
void add_implicit_body(Lowering *lowering);
/* False if the type cannot be built from such arguments. */
bool add_construction(Lowering *lowering, CXType type, Types arguments, CXCursor at);
void add_deletion(Lowering *lowering, CXType type, CXCursor at);
/* Calls all the user's functions of that name, for where libclang does not say which is meant. */
void add_calls_by_name(Lowering *lowering, const char *name, CXCursor at);
/* What a constructor, assignment or destructor does to the bases and fields of its class, besides
 * the initialisers that a constructor has. Returns the default member initialisers. */
Initialisers add_parts(Lowering *lowering, Implicit implicit, CXCursor class_cursor);

#endif
