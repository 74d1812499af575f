/* A launch evaluates the bounds of a nest once, where the serial loop evaluates them in each round.
 * This refuses those for which that can make a difference. */
#ifndef KGEN_IN_PLACE_BOUNDS_H
#define KGEN_IN_PLACE_BOUNDS_H

#include "clang/in_place/nests.h"

/* The nest has its captures. */
void check_bounds(const HostFunction *function, Nest *nest);

#endif
