/* Judges from the form of two subscripts whether one lane of a warp reaches another lane's element.
 * These are guesses for lockstep.c, which needs them where kgen cannot edit the text. */
#ifndef KGEN_ANALYSE_LOCKSTEP_SUBSCRIPTS_H
#define KGEN_ANALYSE_LOCKSTEP_SUBSCRIPTS_H

#include "backends.h"
#include "ir/ir.h"
#include "support/map.h"

/* The function in which the subscripts stand. */
typedef struct {
    Map *sources; /* of its local variables, by their addresses */
    bool is_kernel;
} LaneScope;

/* An element's address as a sum. `s[t + 16].x` and `*(s + 16 + t)` both have the term t. */
typedef struct {
    const Ir *base;
    LIST(const Ir *) terms;
    int64_t constant;
    bool subtracts; /* one of its terms */
    bool has_lane;  /* a term that is not scaled may be the thread's number */
    bool has_data;  /* a term comes from a volatile load or an atomic */
} Sum;

bool is_volatile(const Ir *address);

/* Call it for each IR_STORE, in order, so that subscripts are followed through variables. */
void note_assignment(const Ir *store, LaneScope scope);
Sum sum_of(const Ir *address, LaneScope scope);
/* Whether `sum` has the base and every term of `other`. */
bool has_all_terms(Sum sum, Sum other);
int64_t distance_between(Sum a, Sum b);

/* Whether the load reads what another lane of the warp stores, as s[t + 16] does for s[t]. It is
 * false for s[t + 64], which no lane of this warp stores; for s[2*t + 1] and s[2*t], where each
 * thread has elements of its own; and for s[k*n + t] and s[i*n + t]. */
bool is_nearby_lanes(Sum stored, Sum loaded);
/* Whether the load reads the element of this lane or a higher one, as in `s[t] += s[t + d]`. The
 * emulator runs lanes in rising order, so such a load comes before the other lane's store
 * anyway. */
bool is_own_or_later_lanes(Sum stored, Sum loaded);

/* Whether the test picks lanes by their number, as `lane == 0` does. */
bool selects_lanes(const Ir *test, LaneScope scope);
/* Of such a test: whether one thread at most makes the access under it. */
bool selects_one_thread(const Ir *test, Sum sum);

#endif
