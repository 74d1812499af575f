/* Divergence analysis: which values differ among the threads that call with one index.
 *
 * It walks the IR with calls inlined, and follows each value's dependence on the lane, or on
 * whether the thread is real. `y[i] = part` is a repeated store if `part` has such a dependence
 * while the address and the conditions around the store have none. Where it meets code that it
 * cannot follow, it finds nothing. */
#ifndef KGEN_DIVERGENCE_H
#define KGEN_DIVERGENCE_H

#include "model.h"

/* Who shares an index: the lanes of a member, or the last real thread and the clamped ones. */
typedef enum { SHARING_LANES, SHARING_CLAMPED } Sharing;

typedef struct {
    Reasons stores;    /* that each thread makes to one element: updates, or of its own value */
    Reason lost_share; /* an accumulator to which each lane gives a part of its own */
} Divergence;

Divergence find_divergence(const Kernel *kernel, const Function *function, Sharing sharing);

#endif
