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
    struct Ir *lowered; /* or NULL */
    bool is_cut_short;  /* nested too deeply for its children to be read */
    enum { ACCESS_PLAIN, ACCESS_ATOMIC_READ, ACCESS_ATOMIC_UPDATE } access; /* by `omp atomic` */
} Node;

typedef LIST(const Node *) Nodes;

Node *tree_of(CXCursor cursor);
Node *last_child(const Node *node);
/* A conversion or a temporary, which wraps its one child without any text of its own. */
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
/* Of a class, with its bases. Those of an instance are its template's. */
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
/* The class of a lambda. */
bool is_lambda(CXCursor cursor);
/* The template that `cursor` was instantiated from, or else `cursor`. */
CXCursor pattern_of(CXCursor cursor);
/* Of a function template, and with a definition. */
bool is_explicit_specialisation(CXCursor function);
bool is_constant_number(CXCursor cursor);
bool evaluate_integer(CXCursor cursor, long long *value);
/* A NaN if it is no constant. */
double evaluate_floating(CXCursor cursor);

#endif
