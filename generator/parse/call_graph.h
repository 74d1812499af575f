/* The instantiated call graph of the marked functions.
 *
 * Every effect is a call to a leaf: a vendor's primitive, or a stand-in such as "threadIdx" or
 * "inline assembly". So the witness of an effect is simply the shortest path to such a leaf. */
#ifndef KGEN_CALL_GRAPH_H
#define KGEN_CALL_GRAPH_H

#include "parse/compiler_errors.h"
#include "parse/primitives.h"

typedef struct Function Function;

typedef struct {
    Function *callee;
    CXSourceLocation where;
    double times; /* for each call of the caller; 0 in a branch that is never taken */
} Call;

/* What the compiler calls without being told to. */
typedef enum {
    IMPLICIT_NONE,
    IMPLICIT_CONSTRUCT,
    IMPLICIT_COPY,
    IMPLICIT_ASSIGN,
    IMPLICIT_DESTROY,
    IMPLICIT_ITERATE
} Implicit;

struct Function {
    CXCursor cursor; /* its definition if it has one; the class, if it is implicit */
    const char *name;
    Implicit implicit;
    Node *tree; /* NULL for a leaf */
    bool is_stand_in, is_library;
    bool is_named;       /* its name is the user's, and no description */
    bool is_marked_host; /* by whoever wrote it */
    bool is_device_only;
    bool has_assembly; /* that has been read already */
    bool may_hide_statements;
    Effects effects; /* of a leaf; of others, those that have a stand-in already */
    LIST(Call) calls;
    Cost own_cost;

    struct { /* for the searches in effects.c */
        size_t round;
        Function *caller;
        const Call *call;
        enum { COST_UNKNOWN, COST_OPEN, COST_KNOWN } state;
        Cost cost;
    } search;
};

typedef struct {
    Unit *unit;
    CompilerErrors errors;
    Map by_identity;
    LIST(Function *) functions;
    size_t walked, rounds;
    Cursors variables; /* with static storage, that any of them uses */
    Map symbols;       /* the identities of the variables that a pragma puts on the device */
    Cursors tables;    /* INPUT's constants that need a copy there */
    Map tables_by_identity;
} CallGraph;

/* Adds the function and all that it can call. */
Function *reach(CallGraph *graph, CXCursor function);

/* For the walks that build the graph */

typedef struct {
    CallGraph *graph;
    Function *function;
    double times;
} Walk;

void add_call(Walk walk, CXCursor callee, CXSourceLocation where);
void add_implicit_call(Walk walk, Implicit implicit, CXType type, CXSourceLocation where);
void add_effects(Walk walk, Effects effects, const char *what, CXSourceLocation where);

/* assembly.c */
void walk_assembly(Walk walk, CXSourceLocation where);
void walk_rejected_assembly(Walk walk, const CompilerError *error);

/* blind_spots.c */
bool may_hide_statement(enum CXCursorKind kind);
bool has_cleanup(const Node *variable);
/* After the rest of the function. */
void walk_blind_spots(Walk walk);

/* bodies.c */
void walk_function(Walk walk);
void walk_node(Walk walk, const Node *node);
/* Whether this one expression reaches beyond local variables and constants. */
bool touches_memory(const Node *node);
/* Whether the node is an `if` with a constant condition. If so, `taken` may be NULL. */
bool is_settled_if(const Node *node, const Node **taken);

/* conditions.c */
void walk_conditions(Walk walk);

/* constants.c */
void use_host_variable(Walk walk, CXCursor variable, const Node *name);

/* host_code.c: by the way that the latest search took to it. */
bool is_unchecked_host_code(const Unit *unit, const Function *function);

/* braces.c */
void walk_braces(Walk walk, const Node *list);

/* implicit_calls.c */
void walk_implicit(Walk walk);
/* False if the type cannot be built from such arguments. */
bool walk_construction(Walk walk, CXType type, Types arguments);
void walk_deletion(Walk walk, CXType type, CXSourceLocation where);
/* Where libclang does not say which function is called: all of the user's that have the name. */
void walk_namesakes(Walk walk, const char *name, CXSourceLocation where);
/* What a constructor, assignment or destructor does to the bases and fields of its class. */
void walk_parts(Walk walk, Implicit implicit, CXCursor class_cursor);

/* effects.c: adds those of `root` to the kernel's. */
void find_effects(CallGraph *graph, Function *root, Kernel *kernel);
Cost cost_of(Function *function);
const char *fingerprint_of(CallGraph *graph, Function *root);

#endif
