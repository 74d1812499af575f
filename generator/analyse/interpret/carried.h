/* The local values that a loop carries from one round to the next.
 *
 * Each gets a new symbol at the loop's head, until a rehearsal of one round changes nothing else.
 * One that such a round moves by a fixed step is a counter: it is start + step * round. */
#ifndef KGEN_INTERPRET_CARRIED_H
#define KGEN_INTERPRET_CARRIED_H

#include "analyse/interpret/machine.h"

typedef struct {
    const Region *region;
    int64_t offset;
    Type type;
    const Value *start;   /* before the loop */
    const Value *general; /* at the head of any round */
    Polynomial step;      /* lost unless it is a counter */
    bool is_exact;        /* of a counter: it cannot wrap */
} Carried;

typedef struct {
    LIST(Carried) values;
    const Write *head;               /* local memory at the head of any round */
    size_t symbol_mark, region_mark; /* those with higher numbers were made inside the loop */
} LoopState;

/* Widens `head` to cover `end`, the writes at the end of a round from it. False if it did already,
 * and then the counters are found. */
bool widen(Machine *machine, LoopState *loop, const Write *end);
/* Local memory at the head of that round. */
const Write *head_of_round(Machine *machine, const LoopState *loop, Polynomial round);
/* Notes in `after`, the writes once a counted loop is over, what its sums are computed from. `end`
 * holds those at the end of a round. */
const Write *with_origins(Machine *machine, const LoopState *loop, const Symbol *round,
                          const Write *end, const Write *after);

#endif
