#include "analyse/warps.h"

#include "analyse/call_graph.h"

typedef struct {
    bool finds_lanes;  /* asks which lanes are there */
    bool reads_chosen; /* a lane by its number, which may be one of those */
    bool reads_any;
} Collectives;

static void add_collective(Collectives *found, const char *name)
{
    if (is_one_of(name,
                  "__activemask __nvvm_activemask __ballot* kgen_ballot __match* __nvvm_match* "
                  "__builtin_amdgcn_read_exec* __builtin_amdgcn_ballot*"))
        found->finds_lanes = true;
    else if (is_one_of(name, "__shfl __shfl_sync kgen_shfl __nvvm_shfl_sync_idx*"))
        found->reads_chosen = true;
    else if (!is_one_of(name, "__any* __all* kgen_any kgen_all __uni_sync __nvvm_vote* __reduce_* "
                              "__syncwarp kgen_syncwarp __nvvm_bar_warp_sync "
                              "__builtin_amdgcn_readfirstlane __builtin_amdgcn_wave_barrier"))
        found->reads_any = true;
}

static Collectives collectives_of(const Kernel *kernel)
{
    Collectives found = {0};
    EACH(body, kernel->bodies) {
        const Visits visits = body->function ? reachable_from(body->function) : (Visits){0};
        EACH(visit, visits) {
            if ((*visit)->function->effects & EFFECT(WARP))
                add_collective(&found, (*visit)->function->name);
            EACH(edge, (*visit)->function->edges)
                found.reads_any |= edge->is_live && (edge->node->effects & EFFECT(WARP));
        }
    }
    return found;
}

/* In a reduction the other threads do not return. They wait in the wrapper's own shuffles, so a
 * collective that names them never completes. */
bool needs_whole_warps(const Kernel *kernel)
{
    if (kernel->kind != KERNEL_RANGE || count_role(kernel, ROLE_ACTIVE) ||
        !has_effect(kernel, EFFECT_WARP))
        return false;
    const Collectives found = collectives_of(kernel);
    return found.reads_any || (found.reads_chosen && !found.finds_lanes) ||
           count_role(kernel, ROLE_REDUCE);
}
