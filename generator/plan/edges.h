/* The box of indices in which a window of a kernel's interior is valid (see
 * analyse/interpret/interior.h). If the function tests `i > 0 && i < n - 1`, the box runs from 1 to
 * n - 2. The calls outside it run on the arrays themselves. */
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

/* Finds the sides. The group's conditions are rewritten to hold only within the box, and get one
 * more: the box must cover most of the range. False if no launch could meet them. */
bool find_sides(CallGroup *group, Sides *sides);

#endif
