/* From the model to decisions: which wrappers each kernel gets, and why. No I/O happens here. */
#ifndef KGEN_PLAN_H
#define KGEN_PLAN_H

#include "model.h"
#include "options.h"

#include <ctype.h>
#include <string.h>

/* How a wrapper's threads find their calls. Each is a function of <kgen/wrapper.h>. */
typedef enum {
    WALK_TEAM,    /* every thread calls once */
    WALK_GUARDED, /* each thread calls for those of its items that are in range */
    WALK_STAGED,  /* the same, on copies in registers that move 16 bytes at a time */
    WALK_CLAMPED, /* `active`: every thread calls, with its index clamped into the range */
    WALK_LOOP     /* the cpu backend's parallel, vectorised loop */
} Walker;

/* One wrapper. kgen_variant in <kgen/abi.h> says what the fields mean at launch. */
typedef struct {
    const char *suffix; /* of its name, after NAME_kgen */
    Walker walker;
    unsigned flags;
    int block[KGEN_MAX_RANK];
    int max_threads, items, vector, lanes, min_indices_per_sm;
    int min_blocks, min_warps_per_eu;
    bool lifts_restrict; /* the user's, to the wrapper's own parameters */
    int grain;           /* of a loop: the fewest indices that are worth a thread team */
    bool is_vectorised;  /* of a loop */
    const char *architecture, *candidate;
} Variant;

typedef LIST(Variant) Variants;

typedef struct {
    const Kernel *kernel;
    Variants variants; /* in order of preference; the last is NAME_kgen, and is always right */
    Strings reasons, advice;
} Plan;

typedef LIST(Plan) Plans;

/* Whether a compiler's target, such as sm_90a or gfx90a:xnack-, is for a variant's architecture. */
static inline bool names_architecture(const char *target, const char *architecture)
{
    return starts_with(target, architecture) &&
           !isdigit((unsigned char)target[strlen(architecture)]);
}

/* Reports the kernels that no wrapper can run safely. */
void check_safety(const Module *module);
/* As if the pragma had made this request. */
Plan plan_kernel(const Kernel *kernel, Request request, const Options *options);
Plans plan_module(const Module *module, const Options *options);

/* The effect that ties a function to its own thread, or EFFECT_COUNT if it has none. */
Effect thread_bound_effect(const Kernel *kernel);
const char *culprit_of(const Kernel *kernel, Effect effect);

#endif
