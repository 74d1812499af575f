/* Helpers for libclang's cursors, which are the nodes of its syntax tree.
 *
 * libclang only lets a callback visit a cursor's children. tree_of() copies a subtree into Nodes,
 * which know their parents and can be read in any order. */
#ifndef KGEN_CURSORS_H
#define KGEN_CURSORS_H

#include "support/text.h"

#include <clang-c/Index.h>

typedef LIST(CXCursor) Cursors;
typedef LIST(CXType) Types;

/* One cursor of a copied subtree. */
typedef struct Node {
    CXCursor cursor;
    enum CXCursorKind kind;
    struct Node *parent;
    LIST(struct Node *) children;
    struct Ir *lowered; /* its IR, or NULL */
    bool is_cut_short;  /* nested too deeply for its children to be read */
    enum { ACCESS_PLAIN, ACCESS_ATOMIC_READ, ACCESS_ATOMIC_UPDATE } access; /* by `omp atomic` */
} Node;

typedef LIST(const Node *) Nodes;

Node *tree_of(CXCursor cursor);
Node *last_child(const Node *node);
/* Whether it is a conversion or a temporary that wraps its one child, with no text of its own. */
bool is_implicit(const Node *node);
/* Without the parentheses and implicit conversions around it. */
const Node *stripped(const Node *node);
const Node *without_parentheses(const Node *node);
bool is_cast(enum CXCursorKind kind);
bool is_loop_statement(enum CXCursorKind kind);
/* The first function that anything in the subtree refers to, or the null cursor. */
CXCursor first_function_in(const Node *node);

/* Whether they are declarations of one thing. */
bool is_same_entity(CXCursor a, CXCursor b);
/* The two ends of its source range. */
CXSourceLocation cursor_start(CXCursor cursor);
CXSourceLocation cursor_end(CXCursor cursor);
Cursors children_of(CXCursor cursor);
/* A class's members and base specifiers. For a template's instance, those of the template. */
Cursors members_of(CXCursor class_cursor);
bool has_child(CXCursor cursor, enum CXCursorKind kind);
/* Whether the attribute is __host__, __device__ or __global__. */
bool is_function_mark(CXCursor attribute);
bool has_device_mark(CXCursor cursor);
bool is_kernel_entry(CXCursor function);
bool is_shared(CXCursor variable);
bool is_grid_constant(CXCursor parameter);
bool is_template_parameter(CXCursor cursor);
bool is_null(CXCursor cursor);
bool is_function(CXCursor cursor);
bool is_class(CXCursor cursor);
/* Whether it is the class of a lambda. */
bool is_lambda(CXCursor cursor);
/* The template that `cursor` was instantiated from, or else `cursor`. */
CXCursor pattern_of(CXCursor cursor);
/* Whether it is an explicit specialisation of a function template, and has a definition. */
bool is_explicit_specialisation(CXCursor function);
bool is_constant_number(CXCursor cursor);
bool evaluate_integer(CXCursor cursor, long long *value);
/* NaN if it is not a constant. */
double evaluate_floating(CXCursor cursor);

#endif
