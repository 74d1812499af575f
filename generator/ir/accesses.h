/* What one call of a kernel's function does to memory: the result of analyse/accesses.c, which the
 * later passes read. Offsets count bytes from an array's pointer. */
#ifndef KGEN_IR_ACCESSES_H
#define KGEN_IR_ACCESSES_H

#include "ir/symbol.h"

/* Why something does not hold; `text` is NULL if it does. */
typedef struct {
    const char *text;
    Location where;
} Reason;

typedef LIST(Reason) Reasons;

typedef struct {
    Polynomial offset;
    Polynomials narrowed; /* the same, by the conditions of each path that leads to it */
    Polynomial pattern;   /* the offset away from the edges: without wrapping and clamping */
    Type type;
    bool is_store;
    bool is_certain; /* every call makes it */
    bool has_bounds; /* that a launch can find */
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
    int64_t element_size;
    bool is_restrict, is_const;
    bool is_loaded, is_stored;
    bool is_input;      /* it has a load that follows no store to it */
    bool is_read_first; /* only loaded, and never after a store to any array */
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
    Reason address_use;  /* of an index or a pointer for anything but reaching an array's element */
    Reason local_memory; /* a local variable that a compiler may keep in memory */
    bool indexes_struct; /* a local or by-value one, at an offset that is known only at run time */
    bool has_choice;     /* a branch or a loop, by which a load may come to have two sources */
    Dependences dependences;
    LIST(Array) arrays;
    const Symbol *indices[3]; /* by axis */
    size_t symbol_count;      /* no symbol here has a higher number */
} Accesses;

#endif
