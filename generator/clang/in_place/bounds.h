/* Checks the bounds of a loop under `#pragma kgen for`. A launch evaluates them once, but the
 * serial loop does so in each iteration. So a bound is refused if it has a side effect, or if the
 * body changes what it reads. Where only a pointer could change that, each launch checks for it. */
#ifndef KGEN_IN_PLACE_BOUNDS_H
#define KGEN_IN_PLACE_BOUNDS_H

#include "clang/in_place/nests.h"

/* Call it after find_captures(). */
void check_bounds(const HostFunction *function, Nest *nest);

#endif
