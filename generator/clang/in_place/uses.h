/* Finds what one mention of a variable does with it, from the nodes around the name. In
 * `grid.size[1] += 2` it reads and writes a part of `grid`; in `f(&t)` the address of `t` escapes.
 * This works on libclang's tree, because host code is not lowered to IR. */
#ifndef KGEN_IN_PLACE_USES_H
#define KGEN_IN_PLACE_USES_H

#include "clang/unit.h"

typedef struct {
    const Node *access; /* the part that is used, as `grid.size[1]` is */
    bool reads;
    bool writes;    /* for certain, if it is evaluated */
    bool may_write; /* also through an address that it passes on */
    bool binds;     /* it takes the address, or binds a reference */
    bool escapes;   /* that address may be kept */
    bool is_whole;  /* the access is all of the variable */
} Use;

/* Whether it names a member of `this` without writing `this->`. */
bool is_member_of_this(const Node *node);
bool is_qualified(const Node *name);
/* The variable's canonical type; for a reference, the type that it refers to. */
CXType value_type_of(CXCursor variable);
/* The variable, parameter or member of `this` that the node names; or the null cursor. */
CXCursor variable_named(const Node *node);
/* The use of the object that an expression names. `is_c` says that the parse is as C. */
Use use_of(const Unit *unit, const Node *node, bool is_c);
/* Whether this mention of a pointer or an array may change what it points to. */
bool may_store_through(const Unit *unit, const Node *name, bool is_c);
/* Whether it is an argument of a library's template that takes `T &&`, and so takes a constant as
 * well. */
bool is_forwarded(const Node *argument);
bool is_non_public(CXCursor declaration);
/* All the nodes of a tree that name a variable, in order. */
void list_mentions(const Node *node, Nodes *mentions);
/* False for an array parameter, which is a pointer. */
bool is_array_variable(CXCursor variable);
/* Whether it is a parameter or a non-static local variable, and not a reference. */
bool is_automatic(CXCursor variable);

#endif
