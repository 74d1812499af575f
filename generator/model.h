/* The model: the facts that parsing finds in INPUT. It holds no decision and no emitted text. */
#ifndef KGEN_MODEL_H
#define KGEN_MODEL_H

#include "clauses.h"
#include "support/map.h"

#include <kgen/abi.h>

/* A type as the text on either side of a declared name: "float (*" and ")[4]". */
typedef struct {
    const char *before, *after;
} Declarator;

typedef enum { ROLE_VALUE, ROLE_INDEX, ROLE_ACTIVE, ROLE_TEAM, ROLE_REDUCE, ROLE_OBJECT } Role;

/* What a function does with the elements p[i] of a pointer that it uses in no other way. */
typedef enum { ACCESS_NONE, ACCESS_READ, ACCESS_WRITE, ACCESS_UPDATE } Access;

typedef struct {
    const char *name;
    Location where;
    Role role;
    Declarator type; /* as the launcher takes it; for an index, the integer behind it */
    const char *canonical_type;
    const char *fortran; /* the same in Fortran; NULL if it has no such type */
    size_t size;
    bool is_pointer, is_restrict, is_reference;
    const char *wrapped_in; /* a class that the call builds from the argument, or NULL */

    const char *element; /* the type that a pointer or a reduction's parameter points to */
    size_t element_size;
    Access access;

    int position; /* of an index in index(), from 0 */
    kgen_index_limits limits;

    const char *operation;      /* of a reduction: add, multiply, minimum...; NULL with combine */
    const char *combine, *init; /* qualified names */
} Parameter;

typedef enum {
    EFFECT_BARRIER,
    EFFECT_WARP,      /* a warp collective other than kgen_lane_* */
    EFFECT_LANES,     /* kgen_lane_* */
    EFFECT_THREAD_ID, /* threadIdx and the like, or a team's ranks and sizes */
    EFFECT_SHARED,
    EFFECT_ORDERED,       /* atomics, fences, volatile, inline asm: order matters */
    EFFECT_UNSEEN,        /* code that kgen cannot look into */
    EFFECT_MEMORY,        /* touches memory that is not its own local variables */
    EFFECT_LOCAL_ADDRESS, /* has a local variable that may live in memory */
    EFFECT_LONG_LOOP,     /* a loop that is not a few constant rounds */
    EFFECT_CHOICE,        /* a branch or a loop, by which a load may come to have two sources */
    EFFECT_READ_BACK,     /* may load from memory that it stores to */
    EFFECT_HOST_CODE,     /* that the device's compiler would drop without a word */
    EFFECT_COUNT
} Effect;

typedef struct {
    const char *caller, *callee;
    bool names_caller, names_callee; /* as opposed to "a lambda" or "inline assembly" */
    Location where;
} Step;

/* The calls from the marked function down to an effect, which is the last step's callee.
 * Empty if the function does not have the effect. */
typedef LIST(Step) Witness;

/* An estimate for one call, callees included. */
typedef struct {
    double arithmetic; /* in floating-point operations */
    double loads, stores;
    bool recurses;
} Cost;

/* Why a property could not be proved; `why` is NULL if it holds. */
typedef struct {
    const char *why;
    Location where;
} Doubt;

typedef enum { KERNEL_RANGE, KERNEL_TEAM } KernelKind;

typedef struct {
    ClauseId clause;
    LIST(int) values;
} TuneList;

/* The clauses' values; 0 where a clause is absent. */
typedef struct {
    int block[KGEN_MAX_RANK];
    int items, max_threads, min_blocks, min_warps_per_eu, lanes, shared;
    bool is_unbounded, has_auto_lanes;
} Request;

typedef struct {
    const char *name;
    const char *overload; /* the template's NAME, for the C++ overloads of an instance */
    const char *function; /* as the user knows it */
    const char *callee;   /* as a wrapper calls it; NULL for a functor */
    const char *fingerprint;
    Location where; /* of the pragma */
    Location clause_at[CLAUSE_COUNT];
    KernelKind kind;
    int rank;
    LIST(Parameter) parameters; /* a functor's object first */
    bool needs_cxx;             /* its launcher cannot be declared in C */
    Request request;
    LIST(TuneList) tune;

    Witness effects[EFFECT_COUNT];
    Cost cost;
    Doubt elementwise; /* that all it touches is p[i], for pointer parameters p */
    Doubt stageable;   /* that, besides, a copy of the elements can stand in for them */
} Kernel;

typedef struct {
    const char *name, *variable;
} Symbol;

/* Edits at one offset are applied in this order. */
typedef enum {
    EDIT_END_QUIET,        /* around a macro that holds a pragma */
    EDIT_END_CXX,          /* around an #include of C++ in a C file */
    EDIT_DEVICE_PROTOTYPE, /* text: what the #include before it declares without marks */
    EDIT_DEVICE_COPY,      /* text: a __global__ function from its parameters on */
    EDIT_BEGIN_CXX,
    EDIT_BEGIN_QUIET,
    EDIT_MARK_EXTERN, /* a constant that C would let other files use */
    EDIT_MARK_DEVICE,
    EDIT_MARK_LATE, /* for both sides, after such a prototype */
    EDIT_MARK_HOST_DEVICE,
    EDIT_MARK_TABLE,    /* a constant that both sides read */
    EDIT_MAY_BE_UNUSED, /* on what only a pragma, a device copy or the device's pass may use */
    EDIT_INCLUDE_PATH,  /* text: the header's path from the generated source */
    EDIT_REMOVE,
    EDIT_KIND_COUNT
} EditKind;

/* A change to INPUT's text on its way into the generated source. */
typedef struct {
    EditKind kind;
    size_t offset, length; /* of what it replaces */
    const char *text;
    const char *name, *template_head; /* of a device copy */
    const char *namespaces;           /* as "a::b", where the copy is not beside the original */
    Location origin;                  /* of a device copy's text */
    bool has_c_linkage;
} Edit;

/* What the generated header needs before it can name a type. */
typedef struct {
    const char *include;     /* with its quotes or brackets; NULL for a declaration */
    Strings namespaces;      /* as "namespace a", outermost first */
    const char *declaration; /* such as "struct grid" */
    bool needs_cxx;
} Prerequisite;

typedef struct {
    const char *path;
    bool is_system;
} Dependency;

typedef struct {
    const char *text; /* INPUT */
    size_t length;
    bool is_c;
    LIST(Kernel) kernels;
    LIST(Symbol) symbols;
    LIST(Edit) edits;
    LIST(Prerequisite) prerequisites;
    LIST(Dependency) dependencies;
    Strings extern_shared; /* mangled names */
    Map macros;            /* the user's, by name */
} Module;

static inline bool has_effect(const Kernel *kernel, Effect effect)
{
    return kernel->effects[effect].count > 0;
}

static inline size_t count_role(const Kernel *kernel, Role role)
{
    size_t count = 0;
    EACH(parameter, kernel->parameters)
        count += parameter->role == role;
    return count;
}

#endif
