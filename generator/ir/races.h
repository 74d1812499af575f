/* What a launch needs to check a kernel for races, and for a range that ends inside a warp or a
 * block. analyse/races.c and analyse/tails.c make these tables, and the runtime evaluates them.
 * <kgen/races.h> explains their steps and accesses. */
#ifndef KGEN_IR_RACES_H
#define KGEN_IR_RACES_H

#include "support/diagnostics.h"

#include <kgen/races.h>

/* Two neighbouring calls that race in every launch that holds both. */
typedef struct {
    const char *array; /* NULL if there are none */
    const char *index; /* in which they differ */
    bool is_one_place; /* all calls along that index store to the same element */
    Location store, other;
} CertainRace;

/* With no accesses, no launch is refused. */
typedef struct {
    LIST(kgen_step) steps; /* an argument's `a` counts the function's parameters */
    LIST(kgen_access) accesses;
    CertainRace certain;
} RaceTable;

/* See kgen_tail_table. */
typedef struct {
    bool is_known;
    RaceTable table;
    uint16_t condition, lanes;
} Tail;

#endif
