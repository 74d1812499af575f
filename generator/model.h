/* What the passes hand on to each other: the kernels of INPUT (the user's file), their parameters,
 * the IR of all that they reach, and what the analyses find there. It holds no decision and no
 * emitted text.
 *
 * These terms have one meaning throughout the generator:
 *
 *     call            one run of the user's function, for one index
 *     wrapper         the generated __global__ function, or host loop, that makes the calls
 *     launcher        the generated C function that picks a wrapper and launches it
 *     lanes           the threads that share one index, or form one member of a team
 *     reduction       a parameter that reduce() or scan() names, with its operator
 *     accumulator     the variable behind that parameter in a call; it starts at the identity
 *     contribution    what one call combines into its accumulator
 *     running value   what the accumulator would hold at that point of a serial loop
 *     partial result  the combined contributions of one thread, warp or block
 *     result          all contributions combined, which the launch stores for its caller */
#ifndef KGEN_MODEL_H
#define KGEN_MODEL_H

#include "ir/lane_code.h"
#include "ir/outlined_loop.h"
#include "ir/races.h"
#include "ir/scan.h"
#include "ir/subscript.h"
#include "pragma/request.h"
#include "support/lines.h"
#include "support/map.h"

#include <kgen/abi.h>
#include <string.h>

/* A type as the text on either side of a declared name: "float (*" and ")[4]". */
typedef struct {
    const char *before, *after;
} Declarator;

/* What a parameter is for. Most roles come from the clause that names the parameter. */
typedef enum {
    ROLE_VALUE,
    ROLE_INDEX,
    ROLE_ACTIVE,
    ROLE_TEAM,
    ROLE_REDUCE, /* or scanned, if the kernel has a ROLE_FINAL */
    ROLE_OBJECT,
    ROLE_FINAL
} Role;

/* The one kind of number that a type is made of. */
typedef struct {
    const char *name; /* as array libraries call it, such as "float32"; NULL if there is none */
    bool is_single;   /* the type is that number, and not an array or a struct of them */
    int64_t alignment;
} NumberType;

/* An integer or a pointer inside a parameter. */
typedef struct {
    const char *name; /* as in "view.data" */
    int64_t offset;
    int64_t element_size;       /* of a pointer; 0 if it is not known */
    int64_t element_padding;    /* at the end of each */
    bool is_restrict, is_const; /* the pointer, and what it points to */
} Member;

typedef LIST(Member) Members;

/* A use of an accumulator that would make the result differ from a serial loop's. */
typedef enum {
    MISUSE_NONE,
    MISUSE_OVERRUN,  /* as an array */
    MISUSE_OUTSIDE,  /* by a constant subscript that is not within its length */
    MISUSE_CROSSING, /* the running value of one element goes into another */
    MISUSE_ESCAPE,   /* its value decides something else */
    MISUSE_OPERATOR, /* it is updated by another operator than the reduction's */
    MISUSE_FRACTION, /* it is an integer, and is updated by a float that may have a fraction */
    MISUSE_DIFFERS,  /* a trial gave another result than a serial loop */
    MISUSE_LOST,     /* kgen cannot tell what becomes of its value */
    MISUSE_ATOMIC
} MisuseKind;

typedef struct {
    MisuseKind kind;
    Location where;
} Misuse;

typedef struct {
    const char *name;
    Location where;
    Role role;
    Declarator type;      /* as the launcher takes it; for an index, the integer behind it */
    Declarator type_in_c; /* in the header, if C has it otherwise than C++; or NULLs */
    const char *canonical_type;
    const char *fortran; /* the same in Fortran; NULL if it has no such type */
    NumberType number;   /* of it, or of what it points to */
    Type ir_type;        /* as the function gets it, or refers to it; for an index, the integer */
    size_t size;
    size_t class_size; /* of `wrapped_in`, for an index */
    bool is_pointer, is_restrict, is_reference;
    bool is_grid_constant;
    bool needs_copy;        /* for each call, which gets a reference to it */
    const char *wrapped_in; /* a class that the call builds from the argument, or NULL */

    const char *element; /* the type that a pointer or a reduction's parameter points to */
    size_t element_size;
    int64_t element_padding; /* at the end of each */
    bool has_const_elements;
    Members members;

    int position; /* of an index in index(), from 0 */
    kgen_index_limits limits;
    Function *constructor; /* that builds `wrapped_in` from an index, if it takes one */
    bool holds_index;      /* `wrapped_in` has no constructor, and no member but the integer */

    const char *operation;      /* of a reduction: add, multiply, minimum...; NULL with combine */
    const char *combine, *init; /* qualified names */
    Location clause_at;         /* of the clause that names it */
    Brackets brackets;          /* after its name in the clause */
    Location named_at;          /* in that clause */
    int length;                 /* N of p[0:N]; otherwise 0 */
    Subscript *subscript;       /* if they hold one; otherwise NULL */
    Function *combine_function, *init_function;
    Type element_type; /* of a reduction */
    Misuse misuse;     /* the first that is found */
    /* The first store that would drop a running value, as `*sum = x[i]` does; or line 0. */
    Location assigned_at;
} Parameter;

/* One call in a chain of calls. */
typedef struct {
    const char *caller, *callee;
    bool names_caller, names_callee; /* as opposed to "a lambda" or "inline assembly" */
    Location where;
} Step;

/* The calls from the marked function down to an effect, which is the last step's callee.
 * Empty if the function does not have the effect. */
typedef LIST(Step) CallChain;

/* An estimate for one call, callees included. */
typedef struct {
    double arithmetic; /* in floating-point operations */
    double loads, stores;
    bool has_long_loop; /* one that is not a few constant iterations */
    bool recurses;
} Cost;

/* See analyse/thread_uses.h. */
typedef struct {
    Reason lane_store;        /* a store that all lanes of an index make; names the array */
    Reason lost_contribution; /* an accumulator that every lane updates; only lane 0 counts */
    Reasons clamped_stores;   /* that the threads past the range's end would repeat */
    Reason dynamic_shared;    /* an extern __shared__ array */
    bool reads_grid;          /* through blockIdx or gridDim */
} ThreadUses;

/* See analyse/kept_state.h. */
typedef struct {
    const Parameter *holder; /* NULL if there is none */
    Location store, load;
} KeptState;

/* A global that a kernel uses, other than those with HOME_DEVICE. */
typedef struct {
    const Variable *variable;
    Location where;
    Location clash;  /* of a static local: a store to one place, by many indices, with no atomic */
    bool is_written; /* or may be */
    bool is_in_first_program;
} GlobalUse;

typedef LIST(GlobalUse) GlobalUses;

typedef enum { KERNEL_RANGE, KERNEL_TEAM } KernelKind;

/* A typedef of a number that a macro chooses, such as `real`. */
typedef struct {
    const char *name, *type;
    int64_t size;
} ChosenType;

typedef LIST(ChosenType) ChosenTypes;

typedef struct {
    ClauseId clause;
    LIST(int) values;
} TuneList;

/* A kernel's IR, as one architecture sees it. */
typedef struct {
    Function *function; /* NULL if that architecture has no such kernel */
    Functions helpers;  /* that the wrapper calls too: combiners and an index's constructor */
    LaneCode *lanes;    /* NULL unless it has lane loops */
} Body;

/* A marked function that is __global__, on a GPU backend. All zeros for any other. */
typedef struct {
    const char *name;                /* from file scope, with its template arguments */
    const char *identifier, *symbol; /* its plain name, and as libclang mangles it */
    const char *why_unwrapped;       /* not NULL: the launcher launches the function itself */
    bool has_bounds;
} GlobalFunction;

/* Something that was true of the macros when libclang read INPUT, such as that FAST is not defined,
 * and that a kernel's analysis relies on. The generated source has the compiler check it. */
typedef struct {
    const char *subject; /* such as "'#ifdef FAST'" */
    Location where;
    const char *guard, *test;        /* #if conditions, tried in turn: true if it does not hold */
    const char *call, *expansion;    /* or a macro's use, and the tokens that it must give */
    Strings unexpanded;              /* other macros among those tokens */
    bool is_early;                   /* checked before INPUT's text; otherwise after it */
    bool is_unchecked;               /* the host's pass, which chooses wrappers, cannot tell */
    const char *obstacle;            /* why no wrapper is sure to be right if it does not hold */
    const char *fix;                 /* for that, if the compiler's flags are none */
    CallChain effects[EFFECT_COUNT]; /* that the function may then have */
} Assumption;

typedef LIST(Assumption) Assumptions;

/* A clause's argument, and where it has its meaning; see ProbeScope in clang/probes.h. */
typedef struct {
    const char *clause, *expression;
    const char *template_head, *template_arguments, *base;
    int value;
} ClauseValue;

typedef struct Kernel {
    const char *name;
    const char *overload; /* the template's NAME, for the C++ overloads of an instance */
    const char *function; /* as the user knows it */
    const char *callee;   /* as a wrapper calls it; NULL for a functor */
    Strings doc;          /* the lines of its comment, for --python */
    const char *fingerprint;
    const char *native_fingerprint; /* by this libclang's own printing, which files may hold too */
    Location where;                 /* of the pragma */
    size_t offset;                  /* of the same, in INPUT */
    Location clause_at[CLAUSE_COUNT];
    bool is_inherited[CLAUSE_COUNT]; /* from the function's own __launch_bounds__ */
    GlobalFunction global;
    OutlinedLoop *loop; /* NULL unless it is made from a `#pragma kgen for` */
    KernelKind kind;
    int rank;
    LIST(Parameter) parameters; /* a functor's object first */
    bool needs_cxx;             /* its launcher cannot be declared in C */
    Request request;
    LIST(TuneList) tune;
    ChosenTypes chosen_types; /* that its pointers and structs lead to */
    LIST(Body) bodies;        /* one for each of the module's programs */
    Assumptions assumptions;
    LIST(ClauseValue) clause_values;
    bool checks_clause_values; /* after INPUT, where an assumption does not hold */
    const char *namespaces;    /* around the pragma, as "a::b" */

    /* Found by analyse/ */
    CallChain effects[EFFECT_COUNT];
    bool needs_whole_warps; /* a collective would go wrong in a warp that the guard divides */
    bool has_movable_loads; /* that a compiler may know to be read-only */
    GlobalUses globals;
    GlobalUses symbols_of_file; /* those with a copy on the host, of all INPUT's kernels */
    bool is_distrusted;         /* the compiler may see other code than was analysed */
    bool may_overflow;          /* analyse its signed arithmetic as if that wrapped */
    Cost cost;
    Accesses accesses;
    const struct Kernel *interior; /* or NULL: with the cost and accesses away from the edges */
    RaceTable races;
    Tail tail;
    ScanAnalysis scan;
    KeptState kept_state;
    ThreadUses thread_uses;
    bool has_polling_loop; /* found by rewrite/lockstep.c, for the cpu backend */
} Kernel;

typedef struct {
    const char *name, *variable;
    bool is_plain;  /* without __device__ or __constant__, so it lives on the host */
    bool is_shared; /* other files may mark it too */
    NumberType number;
} DeviceSymbol;

/* Edits at one offset are applied in this order. */
typedef enum {
    EDIT_INSERT,           /* text: inside a function's body */
    EDIT_END_QUIET,        /* around a macro that holds a pragma */
    EDIT_END_CXX,          /* around an #include of C++ in a C file */
    EDIT_DEVICE_PROTOTYPE, /* text: what the #include before it declares without marks */
    EDIT_DECLARE_BODY,     /* text: the head that the body of a __global__ function gets */
    EDIT_BEGIN_BODY,       /* text: the same, before that body */
    EDIT_BEGIN_CXX,
    EDIT_BEGIN_QUIET,
    EDIT_MARK_EXTERN, /* a constant that C would let other files use */
    EDIT_MARK_DEVICE,
    EDIT_MARK_LATE, /* for both sides, after such a prototype */
    EDIT_MARK_HOST_DEVICE,
    EDIT_MARK_TABLE,    /* a constant that both sides read */
    EDIT_MARK_PRIVATE,  /* such a constant that is inline, which a device's may not be */
    EDIT_MARK_EARLY,    /* or that a function reads before it is defined */
    EDIT_MAY_BE_UNUSED, /* on what only a pragma, host code or the device's pass may use */
    EDIT_INCLUDE_PATH,  /* text: the header's path from the generated source */
    EDIT_REMOVE,
    EDIT_REPLACE_INCLUDE, /* text: see clang/header_copies.h */
    EDIT_KIND_COUNT
} EditKind;

/* A change to INPUT's text on its way into the generated source. */
typedef struct {
    EditKind kind;
    size_t offset, length; /* of what it replaces */
    const char *text;
    /* Where an opening insertion ends. At one offset 0 comes first, then the widest. */
    size_t encloses;
    const char *name;       /* tells apart edits of one kind at one offset */
    const char *namespaces; /* of a prototype, as "a::b" */
    const char *call;       /* of the body, by its __global__ function */
    bool has_c_linkage;
} Edit;

typedef LIST(Edit) Edits;

/* The order in which edits are applied, in INPUT or in a header; 0 for the same edit. For qsort. */
static inline int compare_edits(const void *a, const void *b)
{
    const Edit *first = a;
    const Edit *second = b;
    if (first->offset != second->offset)
        return first->offset < second->offset ? -1 : 1;
    if (first->kind != second->kind)
        return first->kind < second->kind ? -1 : 1;
    if (first->encloses != second->encloses) /* 0 wraps around, and so comes first */
        return first->encloses - 1 > second->encloses - 1 ? -1 : 1;
    return first->name && second->name ? strcmp(first->name, second->name) : 0;
}

/* Of edits in that order. Several kernels, or several parses, may ask for the same one, and of two
 * marks for a function the first is the stricter. */
static inline bool repeats_edit(const Edit *edit, const Edit *previous)
{
    return compare_edits(edit, previous) == 0 ||
           (edit->offset == previous->offset && previous->kind >= EDIT_MARK_DEVICE &&
            edit->kind <= EDIT_MARK_HOST_DEVICE);
}

/* A function with all its template instances and specialisations, which need the same marks. */
typedef struct {
    Functions functions;
    bool has_device_prototype;
} Family;

/* The one that decides the family's mark. */
static inline const Function *strictest_of(const Family *family)
{
    EACH(function, family->functions)
        if ((*function)->is_device_only)
            return *function;
    return family->functions.items[0];
}

/* A declaration that may need a device mark. */
typedef struct {
    Family *family;
    const char *name;
    Location where;
    bool is_in_input;
    bool is_member;

    /* In INPUT */
    bool has_mark;
    bool has_place;  /* false inside a header's macro */
    size_t place;    /* the offset at which a mark can stand */
    bool is_private; /* so that a compiler warns if host code does not use it */

    /* In a header, without a mark, of a function that INPUT defines */
    Location definition;
    Edit prototype;
} FunctionDeclaration;

/* INPUT as one architecture sees it. Code that tells architectures apart has several. */
typedef struct {
    const char *architecture;
    Functions functions;
    LIST(FunctionDeclaration) declarations;
} Program;

/* What the generated header needs before it can name a type. */
typedef struct {
    const char *include;     /* with its quotes or brackets; NULL for a declaration */
    Strings namespaces;      /* as "namespace a", outermost first */
    const char *declaration; /* such as "struct grid" */
    bool needs_cxx;
    bool is_copied; /* the generated source holds the included header's text */
} Prerequisite;

typedef struct {
    const char *designator; /* as in "cells[0].mass" */
    int64_t offset, size;   /* -1 and 0 where the language does not tell */
} Field;

typedef struct {
    const char *designator; /* of a pointer in a shared type */
    size_t target;          /* among the module's shared types */
} Link;

/* A struct or an enum that host code hands to a kernel, and how kgen saw it laid out. */
typedef struct {
    const char *name;
    int64_t size;
    int64_t stack_alignment; /* if it is passed on the stack; otherwise 0 */
    LIST(Field) fields;
    LIST(Link) links;
    bool is_parameter, is_by_value;
    bool has_c_tag;         /* so that C can declare it without its definition */
    bool is_always_defined; /* wherever C can name it, as an enum or a struct without a tag is */
    bool is_defined_in_c;   /* by what the generated header includes */
    bool varies;            /* with the architecture */
} SharedType;

typedef struct {
    const char *path;
    bool is_system;
} Dependency;

typedef struct {
    const char *text; /* INPUT, as clang/prepare has left it */
    size_t length;
    LineIndex lines;
    const char *host_source; /* its host code, if `text` is without that; or NULL */
    bool is_c, is_written_for_hip;
    const char *c_support; /* text that the conversions in a C file need before them, or NULL */
    bool has_compiler_errors;
    Location marked_in_header; /* the first pragma there, if INPUT has none of its own */
    bool has_complex, complex_converts_to_real; /* see clang/complex.h */
    LIST(Program) programs;
    LIST(Kernel) kernels;
    LIST(DeviceSymbol) symbols;
    LIST(Edit) edits;
    LIST(Prerequisite) prerequisites;
    LIST(SharedType) shared_types;
    LIST(Dependency) dependencies;
    Strings extern_shared; /* mangled names */
    Strings macros;        /* the user's */
    Strings early_macros;  /* those that flags and forced includes define */
} Module;

static inline bool has_effect(const Kernel *kernel, Effect effect)
{
    return kernel->effects[effect].count > 0;
}

/* What has the effect: a vendor's function, or a description such as "inline assembly". */
static inline const Step *source_of(const Kernel *kernel, Effect effect)
{
    const CallChain *witness = &kernel->effects[effect];
    return &witness->items[witness->count - 1];
}

/* The effect that ties a function to its own thread, or EFFECT_COUNT if it has none. */
static inline Effect thread_bound_effect(const Kernel *kernel)
{
    static const Effect binding[] = {EFFECT_BARRIER, EFFECT_SHARED, EFFECT_THREAD_ID, EFFECT_WARP};
    for (size_t n = 0; n < COUNT_OF(binding); n++)
        if (has_effect(kernel, binding[n]))
            return binding[n];
    return EFFECT_COUNT;
}

static inline bool waits_for_grid(const Kernel *kernel)
{
    return has_effect(kernel, EFFECT_GRID_BARRIER) ||
           (has_effect(kernel, EFFECT_GRID_AS_GROUP) && has_effect(kernel, EFFECT_GROUP_BARRIER));
}

/* Whether all the blocks of a launch must run at once. */
static inline bool is_cooperative(const Kernel *kernel)
{
    const Request *request = &kernel->request;
    return request->states_cooperative ? request->cooperative : waits_for_grid(kernel);
}

static inline const LaneCode *lane_code_of(const Kernel *kernel)
{
    return kernel->bodies.items[0].lanes;
}

/* Whether some launch may have several lanes call the function as it is written. */
static inline bool has_several_lanes(const Kernel *kernel)
{
    return !lane_code_of(kernel) && (kernel->request.lanes > 1 || kernel->request.has_auto_lanes);
}

/* Whether the launcher takes it, and passes it on to the wrapper. */
static inline bool is_launched(const Parameter *parameter)
{
    return parameter->role == ROLE_VALUE || parameter->role == ROLE_OBJECT ||
           parameter->role == ROLE_REDUCE;
}

/* The size of a reduction's accumulator, with all N elements of p[0:N]. */
static inline size_t reduced_bytes(const Parameter *reduction)
{
    return reduction->element_size * (size_t)(reduction->length ? reduction->length : 1);
}

/* Axis 0 is the last of index(). */
static inline const Parameter *index_along(const Kernel *kernel, int axis)
{
    const Parameter *index = kernel->parameters.items;
    while (index->role != ROLE_INDEX || index->position != kernel->rank - 1 - axis)
        index++;
    return index;
}

/* Of an index or an integer argument. */
static inline ArgumentPart part_of_symbol(const Kernel *kernel, const Symbol *symbol)
{
    const int parameter =
        symbol->kind == SYMBOL_INDEX
            ? (int)(index_along(kernel, symbol->position) - kernel->parameters.items)
            : symbol->position;
    return (ArgumentPart){parameter, symbol->offset, symbol->type};
}

static inline const char *name_of_part(const Kernel *kernel, ArgumentPart part)
{
    const Parameter *parameter = &kernel->parameters.items[part.parameter];
    EACH(member, parameter->members)
        if (member->offset == part.offset && part.type.kind < TYPE_ARRAY)
            return member->name;
    return parameter->name;
}

/* NULL unless the kernel reduces along some axes. */
static inline const Parameter *first_subscripted(const Kernel *kernel)
{
    EACH(parameter, kernel->parameters)
        if (parameter->subscript)
            return parameter;
    return NULL;
}

static inline size_t count_role(const Kernel *kernel, Role role)
{
    size_t count = 0;
    EACH(parameter, kernel->parameters)
        count += parameter->role == role;
    return count;
}

static inline bool is_scan(const Kernel *kernel)
{
    return count_role(kernel, ROLE_FINAL) > 0;
}

#endif
