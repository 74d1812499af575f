/* The functions that the marked ones reach, in one parse. Each is found when a body names it, and
 * waits in the table until its own body is lowered to IR. */
#ifndef KGEN_FUNCTIONS_H
#define KGEN_FUNCTIONS_H

#include "model.h"
#include "clang/compiler_errors.h"
#include "clang/cursor_map.h"
#include "clang/directives.h"

/* What the compiler calls without being told to. */
typedef enum {
    IMPLICIT_NONE,
    IMPLICIT_CONSTRUCT,
    IMPLICIT_COPY,
    IMPLICIT_ASSIGN,
    IMPLICIT_DESTROY,
    IMPLICIT_ITERATE,
    IMPLICIT_COUNT
} Implicit;

/* A Function, with what it is made from. */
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
    bool is_certain; /* that it needs one */
} TableUse;

typedef struct {
    Unit *unit;
    CompilerErrors errors;
    CursorMap by_cursor[IMPLICIT_COUNT];
    LIST(Definition *) definitions;
    size_t lowered;
    CursorMap globals; /* to their Variables */
    Cursors variables; /* the same, in a list */
    CursorMap symbols; /* the variables that a pragma marks, to their names there */
    Cursors tables;    /* INPUT's constants that need a copy there */
    CursorMap tables_by_cursor;
    LIST(TableUse) header_tables;
    CursorMap closures; /* the class of each lambda, to its captures */
    DirectiveIndex directives;
    bool has_simd_macros_removed;
    LIST(Edit) edits; /* for directives and symbols */
} FunctionTable;

/* Of a vendor's function: whether it is known to be pure, however it is written inside. */
bool is_known_arithmetic(CXCursor function);
/* These add it to the table if it is new. */
Definition *find_function(FunctionTable *table, CXCursor function);
Definition *find_implicit_function(FunctionTable *table, Implicit implicit, CXCursor class_cursor);
/* Lowers the function and all that it can call. */
Definition *lower_reachable(FunctionTable *table, CXCursor function);

#endif
