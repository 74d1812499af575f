/* What an expression does with the variable that it names, judged by the nodes around the name. */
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

/* Without `this->`. */
bool is_member_of_this(const Node *node);
bool is_qualified(const Node *name);
/* Canonical, and what a reference refers to. */
CXType value_type_of(CXCursor variable);
/* The variable, parameter or member of `this` that the node names; or the null cursor. */
CXCursor variable_named(const Node *node);
/* Of the object that any expression stands for. `is_c` is the language of the parse. */
Use use_of(const Unit *unit, const Node *node, bool is_c);
/* Of a pointer or an array: whether this mention may change the object that it leads to. */
bool may_store_through(const Unit *unit, const Node *name, bool is_c);
/* Whether it is an argument of a library's template that takes `T &&`, and so takes a constant as
 * well. */
bool is_forwarded(const Node *argument);
bool is_non_public(CXCursor declaration);
/* All the nodes of a tree that name a variable, in order. */
void list_mentions(const Node *node, Nodes *mentions);
/* An array parameter is none. */
bool is_array_variable(CXCursor variable);
/* A parameter or local variable that is no reference, and ends with the call. */
bool is_automatic(CXCursor variable);

#endif
