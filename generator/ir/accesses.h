/* What one call of a kernel's function does to memory. analyse/accesses.c fills this in, and the
 * later passes read it. Offsets count bytes from an array's pointer.
 *
 * Each array is described in three ways. Take the loads `c[i - 1] + c[i + 1]` of floats:
 *
 *     accesses   4*i - 4 and 4*i + 4     each load and store
 *     extents    4*i + [-4, 7]           for the bytes that a launch can reach
 *     streams    4*i, steps -1 to 1      for the bytes that a launch moves
 *
 * An access is "certain" if every call makes it, and otherwise only "possible". */
#ifndef KGEN_IR_ACCESSES_H
#define KGEN_IR_ACCESSES_H

#include "ir/symbol.h"

#include <kgen/races.h>

/* In a test such as `i < 2`, a constant up to this size marks the lower edge of the range. */
enum { WIDEST_EDGE = 16 };

/* Why something is not possible or not known, and where. `text` is NULL if there is no obstacle. */
typedef struct {
    const char *text;
    Location where;
} Reason;

typedef LIST(Reason) Reasons;

/* Some bytes of one of the kernel's parameters: all of it, or a member. */
typedef struct {
    int parameter;
    int64_t offset;
    Type type;
} ArgumentPart;

typedef struct {
    ArgumentPart part;
    Location where;
} ArgumentUse;

typedef LIST(ArgumentUse) ArgumentUses;

typedef struct {
    Polynomial offset;
    Polynomials narrowed; /* the offset, narrowed by the conditions of each path to it */
    Polynomial pattern;   /* the offset away from the edges: without wrapping and clamping */
    Type type;
    bool is_store, is_atomic;
    bool is_certain;             /* every call makes it */
    bool is_certain_unless_null; /* every call makes it, unless the pointer is null */
    bool has_bounds;             /* a launch can compute bounds for it */
    Location where;
} Access;

/* The bytes from start + first to start + last, over all the values of `start`. */
typedef struct {
    Polynomial start;
    int64_t first, last;
    bool is_possible; /* together, these hold every byte that a launch touches */
    bool is_certain;  /* a launch touches both ends */
} Extent;

/* One direction in which a stream moves. */
typedef struct {
    const Symbol *symbol;
    int64_t first, last; /* its accesses are from this many steps ahead to that many */
} Direction;

/* Accesses that move through memory together, such as a stencil's, so that they share their bytes:
 * `size` bytes for each combination of steps in the directions. */
typedef struct {
    Polynomial start;
    int64_t size;
    bool is_store;
    LIST(Direction) directions;
} Stream;

/* A pointer that the launcher can read: a parameter, or a member of one. */
typedef struct {
    const char *name;
    int parameter;
    bool is_member;
    int64_t member_offset;
    int64_t element_size, element_padding;
    bool is_restrict, is_const;
    bool is_loaded, is_stored;
    bool is_optional;   /* the function tests whether the pointer is null */
    bool is_input;      /* it has a load that follows no store to it */
    bool is_read_first; /* only loaded, and never after a store to any array */
    bool precedes_load; /* a load from any array may follow a store to it */
    bool has_bounds;    /* all its accesses have bounds */
    LIST(Access) accesses;
    LIST(Extent) extents;
    LIST(Stream) streams;
} Array;

/* How the later accesses of one call may depend on its stores. Two arrays "may overlap" unless one
 * of them is restrict. */
typedef struct {
    bool reads_back;           /* a load may read what was stored through the same array */
    bool reads_back_overlap;   /* or through one that may overlap */
    bool has_unknown_distance; /* an access is no constant distance from a store to its array */
    bool depends_on_overlap;   /* an access follows a store to an array that may overlap */
} Dependences;

typedef struct {
    Reason unknown; /* the analysis failed: there are no arrays, and all dependences are assumed */
    Reason other_memory;     /* it touches more than its arrays, and an array might overlap that */
    bool reads_global;       /* every call loads the same place of a global */
    bool reads_only_tables;  /* `other_memory` is only small globals, loaded before any store */
    ArgumentUses value_uses; /* arguments that are used for more than addresses of elements */
    ArgumentUses divisors;
    Reason unknown_uses; /* why those two lists may be incomplete */
    Reason local_memory; /* a local variable that a compiler may keep in memory */
    bool indexes_struct; /* it uses a run-time offset into a local or by-value struct */
    bool has_choice;     /* a branch or a loop may give one load two possible sources */
    Polynomials edges; /* what the interior assumes to be >= 0; see analyse/interpret/interior.h */
    /* The iterations of each loop that lanes share, if a launch can compute them. */
    Polynomials lane_iterations;
    Dependences dependences;
    LIST(Array) arrays;
    const Symbol *indices[KGEN_MAX_INDICES]; /* by axis */
    Symbols *symbols; /* the table of these polynomials' symbols; the plan adds to it */
} Accesses;

static inline bool is_same_part(ArgumentPart a, ArgumentPart b)
{
    return a.parameter == b.parameter && a.offset == b.offset && is_same_type(a.type, b.type);
}

static inline bool parts_overlap(ArgumentPart a, ArgumentPart b)
{
    return a.parameter == b.parameter && a.offset < b.offset + b.type.size &&
           b.offset < a.offset + a.type.size;
}

static inline ArgumentPart part_of_array(const Array *array)
{
    return (ArgumentPart){array->parameter, array->member_offset, POINTER_TYPE};
}

/* The first that overlaps the part, or NULL. */
static inline const ArgumentUse *use_of_part(ArgumentUses uses, ArgumentPart part)
{
    EACH(use, uses)
        if (parts_overlap(use->part, part))
            return use;
    return NULL;
}

#endif
