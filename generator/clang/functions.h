/* The table of all functions that kernels reach, in one parse.
 *
 * It is also a work list. A function is added when a lowered body names it, and lower_reachable()
 * continues until every entry is lowered. A vendor's function is not read: it is a primitive, known
 * by its name (primitives.h). */
#ifndef KGEN_FUNCTIONS_H
#define KGEN_FUNCTIONS_H

#include "model.h"
#include "clang/compiler_errors.h"
#include "clang/cursor_map.h"
#include "clang/directives.h"

/* The calls that the compiler makes without any expression for them. */
typedef enum {
    IMPLICIT_NONE,
    IMPLICIT_CONSTRUCT,
    IMPLICIT_COPY,
    IMPLICIT_ASSIGN,
    IMPLICIT_DESTROY,
    IMPLICIT_ITERATE,
    IMPLICIT_COUNT
} Implicit;

/* A Function of the IR, with the cursor and the tree that it is made from. */
typedef struct Definition {
    Function *function;
    CXCursor cursor; /* its definition if it has one; the class, if it is implicit */
    Implicit implicit;
    Node *tree;                         /* NULL if it is primitive or implicit */
    bool is_arithmetic;                 /* a primitive that touches only what its arguments name */
    bool is_rewritten;                  /* see clang/own_copies.h */
    bool is_live;                       /* a kernel reaches it outside dead code; see sides.h */
    bool is_compiled;                   /* for the device, if only as dead code */
    bool is_host_only;                  /* it is unmarked, and uses what only the host has */
    Nodes tested;                       /* one for each of the function's tested values */
    LIST(struct Definition *) mentions; /* in the order of its text; see clang/fingerprint.h */
    LIST(struct Definition *) dead_mentions;
    CursorMap variables;  /* its parameters and locals, to their Variables */
    Strings accumulators; /* the parameters that its pragma reduces */
} Definition;

/* A function reads a header's constant, which may need a copy on the device. */
typedef struct {
    CXCursor variable;
    const Definition *user;
    bool is_certain; /* it is sure to need one */
} TableUse;

typedef struct {
    Unit *unit;
    CompilerErrors errors;
    CursorMap by_cursor[IMPLICIT_COUNT];
    LIST(Definition *) definitions;
    size_t lowered;
    CursorMap globals; /* to their Variables */
    Cursors variables; /* the keys of `globals` */
    CursorMap symbols; /* the variables that a pragma marks, to their names there */
    Cursors tables;    /* INPUT's constants that need a copy on the device */
    CursorMap tables_by_cursor;
    LIST(TableUse) header_tables;
    CursorMap closures; /* the class of each lambda, to its captures */
    DirectiveIndex directives;
    bool has_simd_macros_removed;
    LIST(Edit) edits; /* for directives and symbols */
} FunctionTable;

/* Whether a vendor's function is known to be pure, however it is written inside. */
bool is_known_arithmetic(CXCursor function);
/* Both add the function to the table if it is new. */
Definition *find_function(FunctionTable *table, CXCursor function);
Definition *find_implicit_function(FunctionTable *table, Implicit implicit, CXCursor class_cursor);
/* Lowers the function and all that it can call. */
Definition *lower_reachable(FunctionTable *table, CXCursor function);

#endif
