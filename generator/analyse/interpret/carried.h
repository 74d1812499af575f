/* The local values that a loop carries from one iteration to the next.
 *
 * Each gets a new symbol at the loop's head, until a dry run of one iteration changes nothing else.
 * This is the widening of abstract interpretation. A value that an iteration moves by a fixed step
 * is a counter (an induction variable). In `for (k = 1; k <= n; k += 2)`, `k` is 1 +
 * 2*iteration. */
#ifndef KGEN_INTERPRET_CARRIED_H
#define KGEN_INTERPRET_CARRIED_H

#include "analyse/interpret/machine.h"

typedef struct {
    const Region *region;
    int64_t offset;
    Type type;
    const Value *start;   /* before the loop */
    const Value *general; /* at the head of any iteration */
    Polynomial step;      /* lost unless it is a counter */
    bool is_exact;        /* of a counter: it cannot wrap */
} Carried;

typedef struct {
    LIST(Carried) values;
    const Write *head;               /* local memory at the head of any iteration */
    size_t symbol_mark, region_mark; /* those with higher numbers were made inside the loop */
} LoopState;

/* Widens `head` to cover `end`, the writes at the end of an iteration that starts from it. Returns
 * false if it covered them already, and then sets the counters' steps. */
bool widen(Machine *machine, LoopState *loop, const Write *end);
/* Local memory at the head of that iteration. */
const Write *head_of_iteration(Machine *machine, const LoopState *loop, Polynomial iteration);
/* Notes in `after`, the writes once a counted loop is over, what its sums are computed from. `end`
 * holds those at the end of an iteration. */
const Write *with_origins(Machine *machine, const LoopState *loop, const Symbol *iteration,
                          const Write *end, const Write *after);

#endif
