/* The abstract interpreter: it runs one call of a kernel's function with symbols for the indices
 * and the arguments, and notes each load and store.
 *
 * An integer is a polynomial, and a pointer is a region of memory with a polynomial offset. Local
 * variables are followed byte by byte and calls are inlined, so helpers, references, views and
 * lambdas need no rules of their own. Both ways of a branch are run, and their states are joined.
 * A floating-point number, and whatever is loaded from outside the call, is unknown.
 *
 * Where it meets what it cannot follow, it "gives up": it goes on, for the sake of the cost, but
 * its accesses count for nothing. */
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

typedef struct {
    RegionKind kind;
    size_t number;            /* of a local one, in the order of their making */
    bool has_ended;           /* of a local one */
    const Variable *variable; /* of a local or a global one */
    int parameter;            /* of an array: where its pointer is */
    int64_t member_offset;
    bool is_tested;       /* of an array: whether its pointer is null */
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

/* See origins.h. */
typedef struct {
    Source sources[MOST_SOURCES];
    int count;
    bool is_complete;        /* apart from these, it is the same in every call */
    bool is_copy;            /* of its one source, a load; it may be converted */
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

typedef struct {
    RunningKind kind;
    Parameter *reduction;
    const Location *where;     /* it became what it is */
    const Value *rival;        /* of a test: what the running value is compared with */
    const Polynomial *element; /* its offset, in an array of accumulators; lost for several */
    bool is_address;           /* the value only leads to such a value, but cannot be traced */
    bool is_truncated;         /* it is mixed because a fraction was cut off */
    bool may_be_dropped;       /* on some way here, another value has taken its place */
} Running;

/* See leaks.h. */
typedef struct {
    Running unfollowed;                   /* that has gone into a construct that is not followed */
    Parameter *held_value, *held_address; /* by some object */
    Location blind_load, blind_store;     /* through a member of an object that is not known */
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

/* The value of a symbol that polynomials leave open: whether `test` holds, or for SYMBOL_EITHER,
 * its first operand if the call came by `path`. */
typedef struct {
    const Symbol *symbol;
    Constraint test;
    const Path *path;
} Meaning;

/* A loop that is run once for all its rounds. */
typedef struct Loop {
    const Symbol *round;
    bool is_counted; /* each call makes all the rounds that the symbol stands for */
    const struct Loop *outer;
} Loop;

/* See sites.h. */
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
    LIST(struct LocalCopy) copies; /* that it goes straight into */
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

/* The limits of the work for one kernel. A node is one step, and passing a write is a part of one.
 * Past the first limit it has given up, but still looks into each function once more, so that a
 * large helper does not hide a misuse of an accumulator. */
enum { FOLLOWED_STEPS = 100000, MOST_STEPS = 120000 };
#define LINK_STEPS 0.02

enum { MOST_TOUCHES = 512 };

/* A bit for each of the machine's touches. */
typedef struct {
    uint64_t words[MOST_TOUCHES / 64];
} TouchSet;

/* A load or a store outside the call's own variables. */
typedef struct {
    const Region *region;
    Polynomial offset;
    Polynomials narrowed;
    Type type;
    bool is_store;
    bool is_atomic; /* each time that it is made */
    Location where;
    TouchSet follows; /* the stores that may come before it */
} Touch;

/* A load or a store of a local integer or pointer. */
typedef struct {
    const Region *region;
    int64_t offset;
    bool is_store;
} LocalUse;

/* All that differs from one path to another. Zeroed, it is a path that no call takes. */
typedef struct {
    bool is_reachable;
    bool has_touched; /* memory other than its own */
    bool has_merged;  /* a way that had touched with one that had not */
    const Write *writes;
    const Constraint *constraints;
    const Path *path;
    TouchSet certain;             /* made on every way here */
    TouchSet certain_unless_null; /* the same, but for the ways on which their array is null */
    TouchSet stored;              /* on some way here */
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

/* See lane_parts.h. */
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
    LIST(Touch) touches;
    TouchSet in_loop; /* those made since the innermost loop began */

    LIST(Site) sites;
    LIST(Collective) collectives;
    LIST(const Region *) held_arguments; /* the functor, and those that are passed by reference */
    const Value *lanes;                  /* of the kgen_team, or NULL */
    const Value *lane;                   /* the same, but only under lanes(auto) */
    LaneCode *lane_code;
    OpenPart open_part;
    LIST(Meaning) meanings;
    const Loop *loop;
    size_t path_count;
    LIST(const Path *) other_stores; /* that are no sites: atomics, and those to accumulators */
    int atomic_depth;                /* in a vendor's atomic function */
    size_t atomic_count;             /* or fences */
    Operator update;                 /* of the compound assignment that is loading its left side */
    bool has_lost_sites; /* it has given up, and may be wrong about the call's own variables */
    bool may_wait;       /* for another call: it uses volatile or an atomic in an uncounted loop */
    bool uses_volatile;

    bool is_interior, tests_edges; /* see interior.h */
    bool is_rehearsing; /* running a loop only to see what it changes; nothing is noted */
    Reason rehearsal_failure;
    int copy_depth; /* of FUNCTION_IMPLICIT_COPY */
    int depth;
    size_t loop_mark; /* in a loop: regions with lower numbers outlast its rounds; otherwise 0 */
    int unrolled;     /* the product of the rounds of the loops that are being unrolled */
    double weight;    /* how often this path runs in one call */
    double steps;
    LIST(const Function *) entered_late; /* past FOLLOWED_STEPS */

    ArgumentUses argument_reads; /* these two are for value_uses.c */
    size_t observations;

    const ElementAddress *element_addresses; /* newest first; see elements.h */
    Reason early_call;                       /* see scan_runs.h */
    Leaks leaks;
    Cost cost;
    Accesses found; /* all but the arrays and the dependences */
} Machine;

/* Gives a reason its text and the machine's place, unless it has them or this is a rehearsal. */
void note_reason(const Machine *machine, Reason *reason, const char *text);
void give_up(Machine *machine, const char *text);

bool set_has(const TouchSet *set, size_t touch);
void set_add(TouchSet *set, size_t touch);
void set_unite(TouchSet *set, const TouchSet *other);
void set_intersect(TouchSet *set, const TouchSet *other);

#endif
