/* The box of indices within which a window may serve, where it rests on the assumptions of
 * analyse/interpret/interior.h. The calls outside it run on the arrays themselves. */
#ifndef KGEN_PLAN_EDGES_H
#define KGEN_PLAN_EDGES_H

#include "plan/rows.h"

/* One side of the box. */
typedef struct {
    int axis;
    bool is_upper;
    Polynomial limit; /* the last index inside it */
} Side;

typedef LIST(Side) Sides;

/* The run's conditions then need hold only within the box, and the box must hold most of the range.
 * False if no launch could meet them. */
bool find_sides(Run *run, Sides *sides);

#endif
