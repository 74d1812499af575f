/* The state of lowering one function to IR, and the steps that every construct needs.
 *
 * Lowering works from a list: a construct that is not on it becomes an opaque node, with its
 * operands lowered inside, so that the calls and effects in them are still found.
 *
 * libclang does not say whether an expression is an object or a value. So an expression stays a
 * "place", an address that is not yet loaded from, until its user asks for its value. */
#ifndef KGEN_LOWER_CONTEXT_H
#define KGEN_LOWER_CONTEXT_H

#include "clang/asm_statements.h"
#include "clang/functions.h"
#include "clang/layout.h"

typedef struct {
    FunctionTable *table;
    Definition *definition;
    CursorMap variables; /* its parameters and locals, to their Variables */
    Variable *self;      /* `this`, or NULL */
    Irs added;           /* effects and implicit calls, to go before the node being lowered */
    bool is_dead;        /* in the untaken branch of an `if`, or in a constant's initialiser */
    bool may_hide_statements;
    Effects assembly;   /* of all its assembly, once that has been read */
    AsmSites asm_sites; /* read at the same time */
    const char *code;   /* printed, once that is needed */
} Lowering;

typedef struct {
    Ir *ir; /* its address, if it is a place */
    Type type;
    bool is_place;
} Lowered;

/* Effects of an opaque node that keep the analyses from trusting the accesses around it. */
#define NOT_FOLLOWED EFFECT(MEMORY)

Lowered as_value(Ir *value);
Lowered as_place(Ir *address, Type type);
/* Loads from a place. The value of an array is its address. */
Ir *value_of(Lowered lowered);
/* The address of a place. A value is first stored in a temporary. */
Ir *address_of(Lowering *lowering, Lowered lowered);
/* What initialises a parameter or a variable of the declared type: for a reference, an address. */
Ir *initial_value(Lowering *lowering, CXType declared, Lowered lowered);
/* Code that must compile for the device, but has no effect when the function runs. */
Ir *never_run(Ir *code);
/* Runs `first`, and then stands for `second`. */
Lowered preceded_by(Ir *first, Lowered second);

Variable *new_variable(Lowering *lowering, const char *name, Storage storage, Type type);
Ir *load_variable(const Variable *variable);
SourceSpan span_at(const Lowering *lowering, CXCursor cursor);
const char *printed_function(Lowering *lowering);

/* The function that a call or a name refers to. */
Function *mention_function(Lowering *lowering, CXCursor function);
/* Each of these adds a node before the one that is being lowered. */
void add_ir(Lowering *lowering, Ir *node);
void add_effects(Lowering *lowering, Effects effects, const char *reason, CXCursor at);
void add_effects_at_error(Lowering *lowering, Effects effects, const char *reason,
                          const CompilerError *error);
/* Adds a call with no arguments, for the sake of the callee's effects. */
void add_call(Lowering *lowering, CXCursor callee, CXCursor at);
/* Adds nothing for a type that is plain data. */
void add_implicit_call(Lowering *lowering, Implicit implicit, CXType type, CXCursor at);

#endif
