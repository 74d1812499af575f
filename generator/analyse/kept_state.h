/* Finds state that a serial loop would hand from one call to the next, as in
 *
 *     void operator()(int i) { y[i] = count++; }
 *
 * That is a member of the functor, or of an argument by reference, that a call reads before it has
 * set it, and also stores to. Each thread has a copy of its own, so the state would be lost. A
 * member that may have been set on every way to the read is taken to be scratch space. */
#ifndef KGEN_ANALYSE_KEPT_STATE_H
#define KGEN_ANALYSE_KEPT_STATE_H

#include "analyse/interpret/machine.h"

KeptState find_kept_state(const Machine *machine);

#endif
