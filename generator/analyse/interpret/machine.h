/* The abstract interpreter. It runs one call of a kernel's function, with symbols for the indices
 * and the arguments, and records each load and store. This header has its types, and run.h its
 * entry point.
 *
 * An integer is a polynomial, and a pointer is a region of memory with a polynomial offset. With
 * floats, `a[j*n + i]` is the region of `a` at the offset 4*j*n + 4*i. Local variables are followed
 * byte by byte and calls are inlined, so helpers, references, views and lambdas need no rules of
 * their own. Both ways of a branch are run, and their states are joined. A floating-point number,
 * and whatever is loaded from outside the call, is unknown.
 *
 * One run serves several analyses:
 *
 *     footprints and windows   raw accesses (memory.h), uses as values (value_uses.h)
 *     races                    sites (sites.h), paths (paths.h), origins (origins.h)
 *     reductions and scans     tags of running values (accumulators.h)
 *     lane loops               what each part changes (lane_parts.h)
 *
 * Where it meets what it cannot follow, it "gives up": its accesses become unknown, but it goes on,
 * to estimate the cost and to check the accumulators. */
#ifndef KGEN_INTERPRET_MACHINE_H
#define KGEN_INTERPRET_MACHINE_H

#include "model.h"

typedef enum {
    REGION_NOTHING, /* behind a null pointer, or the missing argument of an implicit call */
    REGION_LOCAL,
    REGION_ARRAY,
    REGION_GLOBAL
} RegionKind;

typedef struct LocalSite LocalSite;

/* A variable or an array that a pointer can lead to. */
typedef struct {
    RegionKind kind;
    size_t number;            /* of a local one, in the order of their making */
    bool has_ended;           /* of a local one */
    const Variable *variable; /* of a local or a global one */
    int parameter;            /* of an array: where its pointer is */
    int64_t member_offset;
    bool is_tested;       /* of an array: the function tests whether its pointer is null */
    Parameter *reduction; /* of a local one that is its accumulator */
    const LaneLoop *limits,
        *stored_in;             /* the last whose header loads from it, or that stores to it */
    LIST(LanePart *) loaded_in; /* outside lane loops; NULL for code that is in no part */
    LIST(LocalSite) sites;      /* of a local one, in order */
} Region;

/* What holds on a path: that a polynomial is not negative, or not zero. */
typedef struct Constraint {
    Polynomial value;
    bool is_not_zero;
    const struct Constraint *next;
    int count; /* with those after it */
} Constraint;

/* One place that a pointer may lead to. */
typedef struct {
    Region *region;
    Polynomial offset;
    const Constraint *constraints; /* that hold if the pointer leads here */
} Target;

typedef enum {
    VALUE_UNKNOWN,
    VALUE_INTEGER,
    VALUE_POINTER,
    VALUE_OBJECT,  /* the bytes of `region` from `offset` on, as `writes` left them */
    VALUE_ARGUMENT /* the bytes of the kernel's `parameter` from `offset` on */
} ValueKind;

typedef struct ElementAddress ElementAddress;
typedef struct Path Path;
typedef struct Value Value;
typedef struct Write Write;

/* What a value is computed from: an integer, or with a region, what is loaded at that offset. */
typedef struct {
    Region *region;
    Polynomial value;
} Source;

enum { MOST_SOURCES = 4, DEEPEST_CHOICE = 3 };

/* What a value is computed from; see origins.h. */
typedef struct {
    Source sources[MOST_SOURCES];
    int count;
    bool is_complete;        /* apart from these sources, the value is the same in every call */
    bool is_copy;            /* it is its one source, a load, perhaps converted */
    bool is_part;            /* of a larger load */
    bool is_whole;           /* a floating-point number without a fraction */
    bool is_mask, is_masked; /* see masks.h */
    bool is_literal;
    double literal;
    const Value *ways[2]; /* if a branch chose it: the first if the call came by `path` */
    const Path *path;
} Origin;

/* How a value depends on what earlier calls of a serial loop would have left in an accumulator,
 * its "running value". Later kinds are further from a reduction. */
typedef enum {
    RUNNING_NONE,
    RUNNING_COMBINED, /* the running value, combined with others by the reduction's operator */
    RUNNING_ABOVE,    /* a test that holds if such a value is the greater of two */
    RUNNING_BELOW,    /* or the lesser */
    RUNNING_MIXED     /* in any other way */
} RunningKind;

/* The tag of a value. It is all zeros if the value does not depend on a running value. */
typedef struct {
    RunningKind kind;
    Parameter *reduction;
    const Location *where;      /* where the tag got its kind */
    const Value *compared_with; /* of a test: what the running value is compared with */
    const Polynomial *element;  /* its offset, in an array of accumulators; lost for several */
    bool is_address;            /* the value only leads to such a value, but cannot be traced */
    bool is_truncated;          /* it is mixed because a fraction was cut off */
    bool may_be_dropped;        /* on some way here, another value has taken its place */
} Running;

/* Where the machine has lost sight of a running value; see leaks.h. */
typedef struct {
    Running unfollowed; /* that has gone into a construct that is not followed */
    /* A reduction whose value, or address, some object holds. */
    Parameter *held_value, *held_address;
    Location untraced_load, untraced_store; /* through a member of an object that is not known */
} Leaks;

struct Value {
    ValueKind kind;
    Type type;
    Polynomial number;
    bool is_exact;                        /* or else `number` has yet to be wrapped into the type */
    const Constraint *if_true, *if_false; /* what follows from its being 0 or not */
    const Region *null_if[2];             /* an array whose pointer is null if it is 0, or not */
    LIST(Target) targets;                 /* one for each region that a pointer may lead to */
    const Origin *origin;                 /* NULL if it is not known */
    Running running;
    const Region *region;
    const Write *writes;
    int parameter;
    int64_t offset;
};

/* Local memory is the list of the writes to it, newest first, which paths share. */
struct Write {
    const Region *region;
    int64_t offset;
    Type type;
    const Value *value;
    const Write *older;
    size_t count; /* with those after it */
};

/* The exact condition under which a call gets somewhere; NULL if every call does. See paths.h. */
struct Path {
    const Path *before;
    const Path *other;      /* if so, the call came by `before` or by this */
    const Value *condition; /* otherwise by `before`, and this was `truth`; NULL if not known */
    bool truth;
    Running running; /* on which any of its conditions depends */
    size_t number;
};

/* Defines a symbol whose value polynomials leave open, for the race table. It is 1 if `test` holds
 * and otherwise 0. A SYMBOL_EITHER is its first operand if the call came by `path`. */
typedef struct {
    const Symbol *symbol;
    Constraint test;
    const Path *path;
} Definition;

/* A loop that is run once for all its iterations. */
typedef struct Loop {
    const Symbol *iteration;
    bool is_counted; /* each call makes all the iterations that the symbol stands for */
    const struct Loop *outer;
} Loop;

/* An access as the race check needs it, with its exact condition; see sites.h. */
typedef struct {
    const Region *region;
    Polynomial offset;
    Type type;           /* without padding */
    const Value *stored; /* NULL for a load */
    const Path *path;
    const Path *unless; /* of a load: a call that came this way reads its own store; or NULL */
    const Loop *loop;
    Location where;
    int uses;                      /* of a load: how often it is made, less its copies */
    LIST(struct LocalCopy) copies; /* the local variables that a load goes straight into */
    bool adds;                     /* a store of a sum or a difference */
} Site;

enum { MOST_SITES = 512 };

/* A load or a store of one of the call's own variables. */
struct LocalSite {
    int64_t offset, size;
    bool is_indexed; /* by a subscript that is not constant, and that `offset` leaves out */
    bool is_store, is_object;
    const Path *path;
    const Constraint *constraints;
    const Loop *loop;
    Location where;
    const Value *stored; /* NULL for a load */
};

typedef struct LocalCopy {
    const Region *region;
    size_t store; /* among its sites */
} LocalCopy;

/* A call of a warp collective. */
typedef struct {
    const Ir *node;
    const Value **arguments;
    const Path *path;
    const Region *holder; /* the variable that the result goes straight into, or NULL */
    size_t store;         /* among its sites */
} Collective;

/* The limits of the work for one kernel. Evaluating a node is one step, and passing an entry of a
 * list is LINK_STEPS. Past the first limit the machine has given up. It still looks into each
 * function once more, so that a large helper does not hide a misuse of an accumulator. */
enum { FOLLOWED_STEPS = 100000, MOST_STEPS = 120000 };
#define LINK_STEPS 0.02

enum { MOST_RAW_ACCESSES = 512 };

/* A bit for each of the machine's raw accesses. */
typedef struct {
    uint64_t words[MOST_RAW_ACCESSES / 64];
} AccessSet;

/* A load or a store outside the call's own variables. Those of one place and type are merged.
 * analyse/accesses.c turns it into an Access. */
typedef struct {
    const Region *region;
    Polynomial offset;
    Polynomials narrowed;
    Type type;
    bool is_store;
    bool is_atomic; /* each time that it is made */
    Location where;
    AccessSet follows; /* the stores that may come before it */
} RawAccess;

/* A load or a store of a local integer or pointer. */
typedef struct {
    const Region *region;
    int64_t offset;
    bool is_store;
} LocalUse;

/* All that differs from one path to another. Zeroed, it is a path that no call takes. */
typedef struct {
    bool is_reachable;
    bool has_touched; /* the call has touched memory outside its own variables */
    bool has_merged;  /* a path that had done so has joined one that had not */
    const Write *writes;
    const Constraint *constraints;
    const Path *path;
    AccessSet certain;             /* made on every way here */
    AccessSet certain_unless_null; /* the same, ignoring the ways on which their array is null */
    AccessSet stored;              /* on some way here */
    uint64_t
        null_arrays; /* on every way here: a bit for each of the machine's first outer regions */
} State;

/* A state, with the value that an expression has in it. */
typedef struct {
    State state;
    const Value *value;
} Outcome;

typedef struct Frame {
    const Function *function;
    Region **slots;
    Outcome returned;
    State *breaks, *continues; /* of the innermost loop or switch */
    struct Frame *caller;
} Frame;

/* Whether a call of it has an effect that no access shows. */
static inline bool prints_or_allocates(const Function *function)
{
    return is_one_of(function->name, "printf vprintf malloc free");
}

/* The part that is being evaluated; see lane_parts.h. */
typedef struct {
    LanePart *part;     /* NULL outside any */
    size_t region_mark; /* regions with higher numbers were made inside it */
} OpenPart;

typedef struct {
    Kernel *kernel;
    Symbols symbols;
    State state;
    Frame *frame;
    Location where; /* of the latest node that had a place */

    LIST(Region *) outer;  /* arrays and globals */
    LIST(Region *) locals; /* that have not ended, oldest first */
    size_t region_count;
    LIST(LocalUse) local_uses;
    LIST(RawAccess) raw_accesses;
    AccessSet in_loop; /* those made since the innermost loop began */

    LIST(Site) sites;
    LIST(Collective) collectives;
    LIST(const Region *) held_arguments; /* the functor, and those that are passed by reference */
    const Value *lanes;                  /* of the kgen_team, or NULL */
    const Value *lane;                   /* the same, but only under lanes(auto) */
    LaneCode *lane_code;
    OpenPart open_part;
    LIST(Definition) definitions;
    const Loop *loop;
    size_t path_count;
    /* The paths of stores that are not sites: atomics, and those to accumulators. */
    LIST(const Path *) other_stores;
    int atomic_depth;    /* in a vendor's atomic function */
    size_t atomic_count; /* counts fences and volatile accesses too */
    Operator update;     /* of the compound assignment that is loading its left side */
    bool has_lost_sites; /* it has given up, and may be wrong about the call's own variables */
    bool may_wait;       /* for another call: it uses volatile or an atomic in an uncounted loop */
    bool uses_volatile;

    bool is_interior, tests_edges; /* see interior.h */
    bool is_dry_run; /* running a loop only to see what it changes; nothing is recorded */
    Reason dry_run_failure;
    int copy_depth; /* of FUNCTION_IMPLICIT_COPY */
    int depth;
    size_t
        loop_mark; /* in a loop: regions with lower numbers outlast its iterations; otherwise 0 */
    int unrolled;  /* the product of the iterations of the loops that are being unrolled */
    double weight; /* how often this path runs in one call */
    double steps;
    LIST(const Function *) entered_late; /* past FOLLOWED_STEPS */

    ArgumentUses argument_reads; /* these two are for value_uses.c */
    size_t value_use_work;

    const ElementAddress *element_addresses; /* newest first; see elements.h */
    Reason early_call;                       /* see scan_runs.h */
    Leaks leaks;
    Cost cost;
    Accesses found; /* all but the arrays and the dependences */
} Machine;

/* Gives a reason its text and the machine's place, unless it has them or this is a dry run. */
void note_reason(const Machine *machine, Reason *reason, const char *text);
void give_up(Machine *machine, const char *text);

bool set_has(const AccessSet *set, size_t raw);
void set_add(AccessSet *set, size_t raw);
void set_unite(AccessSet *set, const AccessSet *other);
void set_intersect(AccessSet *set, const AccessSet *other);

#endif
