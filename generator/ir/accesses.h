/* What one call of a kernel's function does to memory: the result of analyse/accesses.c, which the
 * later passes read. Offsets count bytes from an array's pointer. */
#ifndef KGEN_IR_ACCESSES_H
#define KGEN_IR_ACCESSES_H

#include "ir/symbol.h"

#include <kgen/races.h>

/* An index that is tested against a constant up to this is taken to be near its first value. */
enum { WIDEST_EDGE = 16 };

/* Why something does not hold; `text` is NULL if it does. */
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
    Polynomials narrowed; /* the same, by the conditions of each path that leads to it */
    Polynomial pattern;   /* the offset away from the edges: without wrapping and clamping */
    Type type;
    bool is_store, is_atomic;
    bool is_certain;             /* every call makes it */
    bool is_certain_unless_null; /* every call does, if the array's pointer is not null */
    bool has_bounds;             /* that a launch can find */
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
    bool has_bounds;    /* all its accesses have */
    LIST(Access) accesses;
    LIST(Extent) extents;
    LIST(Stream) streams;
} Array;

/* Between a store and the later accesses of the same call. Arrays "may overlap" unless one of the
 * two is restrict. */
typedef struct {
    bool reads_back;           /* a load may read what was stored through the same array */
    bool reads_back_overlap;   /* or through one that may overlap */
    bool has_unknown_distance; /* an access is no constant distance from a store to its array */
    bool depends_on_overlap;   /* an access follows a store to an array that may overlap */
} Dependences;

typedef struct {
    Reason unknown;      /* if so, there are no arrays, and every dependence is assumed */
    Reason other_memory; /* that the call touches, and that an array might overlap */
    bool reads_global;   /* one place of it, in every call, so that no call can be storing there */
    bool reads_only_tables;  /* `other_memory` is only small globals, loaded before any store */
    ArgumentUses value_uses; /* for anything but forming the address of an array's element */
    ArgumentUses divisors;
    Reason unknown_uses; /* if so, those two lists are not complete */
    Reason local_memory; /* a local variable that a compiler may keep in memory */
    bool indexes_struct; /* a local or by-value one, at an offset that is known only at run time */
    bool has_choice;     /* a branch or a loop, by which a load may come to have two sources */
    Polynomials edges;   /* of the interior: what it assumes not to be negative */
    Polynomials lane_rounds; /* of the loops that lanes share, where a launch can find them */
    Dependences dependences;
    LIST(Array) arrays;
    const Symbol *indices[KGEN_MAX_INDICES]; /* by axis */
    Symbols *symbols;                        /* all that stand here; the plan makes more */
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
