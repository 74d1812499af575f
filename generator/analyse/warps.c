/* Sorts the warp collectives that a kernel reaches by their names. */
#include "analyse/warps.h"

#include "analyse/call_graph.h"

typedef struct {
    bool finds_lanes;  /* it asks which lanes are active, as __ballot does */
    bool finds_bit;    /* it looks for a set bit, as it would to pick one of those lanes */
    bool reads_chosen; /* it reads a lane whose number it computes */
    bool reads_any;
} Collectives;

/* With one index, the first lane is real if any is. */
static void add_broadcast(const Kernel *kernel, const Ir *call, Collectives *found)
{
    const size_t position = is_one_of(call->function->name, "__shfl kgen_shfl") ? 1 : 2;
    int64_t lane = 0;
    if (position >= call->operands.count ||
        !has_constant_value(call->operands.items[position], &lane))
        found->reads_chosen = true;
    else
        found->reads_any |= lane || kernel->rank > 1;
}

static bool finds_lanes(const char *name)
{
    return is_one_of(name, "__activemask __nvvm_activemask __ballot* kgen_ballot __match* "
                           "__nvvm_match* __builtin_amdgcn_read_exec* __builtin_amdgcn_ballot*");
}

bool counts_real_lanes(const char *name)
{
    return finds_lanes(name) ||
           is_one_of(name, "__any* __all* kgen_any kgen_all __uni_sync __nvvm_vote* __reduce_* "
                           "__syncwarp kgen_syncwarp __nvvm_bar_warp_sync "
                           "__builtin_amdgcn_readfirstlane __builtin_amdgcn_wave_barrier");
}

static void add_call(const Kernel *kernel, const Ir *call, Collectives *found)
{
    const char *name = call->function->name;
    found->finds_bit |=
        is_one_of(name, "__ffs* __clz* __fns* __builtin_ffs* __builtin_ctz* __builtin_clz*");
    if (!(call->function->effects & EFFECT(WARP)))
        return;
    if (finds_lanes(name))
        found->finds_lanes = true;
    else if (is_one_of(name, "__shfl __shfl_sync kgen_shfl __nvvm_shfl_sync_idx*"))
        add_broadcast(kernel, call, found);
    else if (!counts_real_lanes(name))
        found->reads_any = true;
}

static Collectives collectives_of(const Kernel *kernel)
{
    Collectives found = {0};
    EACH(body, kernel->bodies) {
        const Visits visits = body->function ? reachable_from(body->function) : (Visits){0};
        EACH(visit, visits) {
            EACH(edge, (*visit)->function->edges) {
                found.reads_any |= edge->is_live && (edge->node->effects & EFFECT(WARP));
                if (edge->is_live && edge->node->function)
                    add_call(kernel, edge->node, &found);
            }
        }
    }
    return found;
}

bool picks_voters(const Kernel *kernel)
{
    const Collectives found = collectives_of(kernel);
    return found.finds_lanes && found.finds_bit;
}

/* In a reduction the other threads do not return. They wait in the wrapper's own shuffles, so a
 * collective that names them never completes. */
bool needs_whole_warps(const Kernel *kernel)
{
    if (kernel->kind != KERNEL_RANGE || count_role(kernel, ROLE_ACTIVE) ||
        !has_effect(kernel, EFFECT_WARP))
        return false;
    const Collectives found = collectives_of(kernel);
    return found.reads_any || (found.reads_chosen && !(found.finds_lanes && found.finds_bit)) ||
           count_role(kernel, ROLE_REDUCE);
}
