/* Divergence analysis: which values differ among the threads that call with one index.
 *
 * Several threads share an index under lanes(n). They also do under active(), where the threads
 * past the end of the range are clamped to the last index. All of them then make the function's
 * stores. `y[i] = part` is wrong if `part` differs among them while the address and the conditions
 * around the store do not, and `y[i] += 1` would be repeated.
 *
 * The analysis finds such stores. If it meets code that it cannot follow, it finds nothing. */
#ifndef KGEN_DIVERGENCE_H
#define KGEN_DIVERGENCE_H

#include "model.h"

/* Who shares an index: the lanes of a member, or the last real thread and the clamped ones. */
typedef enum { SHARING_LANES, SHARING_CLAMPED } Sharing;

typedef struct {
    Reasons stores;           /* to one element by all threads: updates, or values that differ */
    Reason lost_contribution; /* an accumulator that every lane updates; only lane 0 counts */
} Divergence;

Divergence find_divergence(const Kernel *kernel, const Function *function, Sharing sharing);

#endif
