/* The wrappers of a kernel that has lane loops (see ir/lane_code.h), and how the lanes divide each
 * loop. _lanes gives an index up to a warp of lanes, and _block gives it a whole block.
 *
 * The pragma promises that a loop's iterations are independent. Where their addresses are affine in
 * the counter, the loop also checks that before it starts, and runs on one lane if the check
 * fails. */
#ifndef KGEN_PLAN_LANE_LOOPS_H
#define KGEN_PLAN_LANE_LOOPS_H

#include "plan/lane_windows.h"
#include "plan/plan.h"

/* Accesses to one array that are a constant distance apart: `size` bytes from `start`, which moves
 * by `stride` as the counter grows by 1. */
typedef struct {
    const Array *array;
    bool is_store;
    Polynomial start, stride;
    int64_t size;
} Sweep;

typedef struct {
    const Sweep *store, *other;
} SweepPair;

typedef struct {
    const LanePart *part;
    LIST(SweepPair) pairs; /* that two iterations must not both touch */
    bool is_unchecked;     /* it stores, and has accesses that are in no pair */
    LaneWindow window;
    bool is_vectorised; /* on the cpu backend */
} SharedLoop;

/* `bytes` adjacent bytes that a call is certain to load. */
typedef struct {
    const Array *array;
    Polynomial start, bytes;
} LoadedRow;

struct SharedLoops {
    LIST(LoadedRow) rows; /* that differ from one index to the next */
    LIST(SharedLoop) loops;
    bool are_in_step;  /* the lanes of all indices meet at the same places, or have returned */
    bool tries_fitted; /* see with_lanes() in <kgen/wrapper/members.h> */
};

/* Adds the wrappers that go ahead of the plain one, which runs the function as it is. */
void plan_lane_loops(Plan *plan, Variant variant, Request request, const Backend *backend);

#endif
