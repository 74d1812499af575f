/* A variant is the plan's description of one wrapper: how its threads find their calls, its block
 * and launch bounds, and the conditions under which a launch may take it. */
#ifndef KGEN_VARIANT_H
#define KGEN_VARIANT_H

#include "plan/tile.h"
#include "plan/window.h"

/* How a wrapper's threads find their calls. Each is a function of <kgen/wrapper.h>. */
typedef enum {
    WALK_TEAM,    /* every thread calls once */
    WALK_GUARDED, /* each thread calls for those of its items that are in range */
    WALK_STAGED,  /* the same, on a window in its registers */
    WALK_CLAMPED, /* `active`: every thread calls, with its index clamped into the range */
    WALK_LOOP,    /* the cpu backend's parallel, vectorised loop */
    WALK_TILED,   /* as if guarded, with transposed arrays in shared memory */
    WALK_LANES    /* several threads make each call, and share its lane loops */
} Walker;

typedef struct SharedLoops SharedLoops; /* see plan/lane_loops.h */

/* kgen_variant in <kgen/abi.h> says what the fields mean at launch. */
typedef struct {
    const char *suffix; /* of its name, after NAME_kgen */
    Walker walker;
    unsigned flags;
    int block[KGEN_MAX_RANK];
    int max_threads, items, sweep, rows, vector, lanes, min_indices_per_sm;
    int min_blocks, min_warps_per_eu;
    bool lifts_restrict;  /* copies the user's restrict to the wrapper's own parameters */
    bool rebinds_members; /* takes the pointers inside its arguments again, as restrict ones */
    bool hides_pointers;  /* see restrict_may_spread() */
    bool lends_registers; /* to reductions with a subscript: see <kgen/wrapper/loans.h> */
    int grain;            /* of a loop: the fewest indices that are worth a thread team */
    bool is_vectorised;   /* of a loop */
    bool counts;          /* of a scan: each contribution is 0 or 1, so a warp can vote */
    const Window *window; /* if it is staged */
    const Tile *tile;     /* if it is tiled */
    int prefetch;         /* of either: the bytes that a load asks the L2 cache for, or 0 */
    const SharedLoops *shared_loops; /* if it calls the copy for lanes */
    const char *architecture, *candidate;
} Variant;

typedef LIST(Variant) Variants;

#endif
