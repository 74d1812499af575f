/* libclang's cursors and types, in a form that is comfortable to read. */
#ifndef KGEN_CURSORS_H
#define KGEN_CURSORS_H

#include "support/text.h"

#include <clang-c/Index.h>

typedef LIST(CXCursor) Cursors;
typedef LIST(CXType) Types;

/* A copy of a cursor's subtree that can be read in any order. */
typedef struct Node {
    CXCursor cursor;
    enum CXCursorKind kind;
    struct Node *parent;
    LIST(struct Node *) children;
    bool is_cut_short; /* nested too deeply for its children to be read */
} Node;

Node *tree_of(CXCursor cursor);
Node *last_child(const Node *node);
/* A conversion or a temporary, which wraps its one child without any text of its own. */
bool is_implicit(const Node *node);
/* Without the parentheses and implicit conversions around it. */
const Node *stripped(const Node *node);
/* The outermost of the parentheses around a node, or the node. */
const Node *parenthesised(const Node *node);
bool is_cast(enum CXCursorKind kind);
/* The first function that anything in the subtree refers to, or the null cursor. */
CXCursor first_function_in(const Node *node);

/* A map key that is the same for all declarations of one entity. */
const char *identity_of(CXCursor cursor);
Cursors children_of(CXCursor cursor);
/* Of a class, with its bases. Those of an instance are its template's. */
Cursors members_of(CXCursor class_cursor);
bool has_child(CXCursor cursor, enum CXCursorKind kind);
/* Whether the attribute is __host__, __device__ or __global__. */
bool is_function_mark(CXCursor attribute);
bool has_device_mark(CXCursor cursor);
bool is_kernel_entry(CXCursor function);
bool is_shared(CXCursor variable);
bool is_null(CXCursor cursor);
bool is_function(CXCursor cursor);
bool is_class(CXCursor cursor);
/* The class of a lambda. */
bool is_lambda(CXCursor cursor);
/* The template that `cursor` was instantiated from, or else `cursor`. */
CXCursor pattern_of(CXCursor cursor);
bool evaluate_integer(CXCursor cursor, long long *value);

/* cursor_names.c */

/* Moves a libclang string into the arena. */
const char *take(CXString string);
const char *name_of(CXCursor cursor);
const char *printed(CXCursor cursor);
const char *printed_without_body(CXCursor cursor);
/* "::a::b::" for what is declared in a::b. */
const char *scope_of(CXCursor cursor);
/* "a::b" for the same; NULL at file scope. */
const char *namespaces_of(CXCursor cursor);
bool has_c_linkage(CXCursor function);
bool is_constexpr(CXCursor declaration);
/* A name that calls the function from file scope, with its template arguments. */
const char *callable_name(CXCursor function);
/* "template <class T, int N>", or NULL if it is no template. */
const char *template_head(CXCursor cursor, bool with_defaults);

/* cursor_types.c */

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
bool is_reference(CXType type);
/* libclang shows a parameter that is written as an array with its array type. */
bool is_pointer_like(CXType type);

#endif
