/* Looks through the functions that the kernel reaches. divergence.c finds the repeated stores. */
#include "analyse/thread_uses.h"

#include "analyse/call_graph.h"
#include "analyse/divergence.h"

/* Collects the `extern __shared__` arrays. The key is the `reason` of the opaque node for such an
 * array's use. */
static void find_dynamic_arrays(const Ir *node, Map *arrays)
{
    const Variable *variable = node->variable;
    if (variable && variable->storage == STORAGE_SHARED && variable->is_extern)
        map_put(arrays, format("__shared__ %s", variable->name), arrays);
    EACH(operand, node->operands)
        find_dynamic_arrays(*operand, arrays);
}

static bool reads_grid(const Ir *node)
{
    if (node->function)
        return (node->function->effects & EFFECT(THREAD_ID)) &&
               is_one_of(node->function->name,
                         "__nvvm_read_ptx_sreg_ctaid* __nvvm_read_ptx_sreg_nctaid* "
                         "__ockl_get_group_id __ockl_get_num_groups __ockl_get_global_* "
                         "__builtin_amdgcn_workgroup_id* __builtin_amdgcn_grid_size*");
    return (node->effects & EFFECT(THREAD_ID)) && is_one_of(node->reason, "blockIdx gridDim");
}

static void add_repeats(const Kernel *kernel, const Function *root, ThreadUses *uses)
{
    if (has_several_lanes(kernel) && !uses->lane_store.text && !uses->lost_contribution.text) {
        const Divergence found = find_divergence(kernel, root, SHARING_LANES);
        uses->lane_store = found.stores.count ? found.stores.items[0] : (Reason){0};
        uses->lost_contribution = found.lost_contribution;
    }
    if (count_role(kernel, ROLE_ACTIVE)) {
        const Divergence found = find_divergence(kernel, root, SHARING_CLAMPED);
        EACH(store, found.stores)
            PUSH(uses->clamped_stores, *store);
    }
}

static void add_uses(const Kernel *kernel, Function *root, ThreadUses *uses)
{
    Map dynamic_arrays = {0};
    const Visits visits = reachable_from(root);
    EACH(visit, visits)
        if ((*visit)->function->body && (*visit)->function->kind == FUNCTION_WRITTEN)
            find_dynamic_arrays((*visit)->function->body, &dynamic_arrays);
    EACH(visit, visits) {
        EACH(edge, (*visit)->function->edges) {
            const Ir *node = edge->node;
            uses->reads_grid |= edge->is_live && reads_grid(node);
            if (edge->is_live && (node->effects & EFFECT(SHARED)) && !uses->dynamic_shared.text &&
                map_get(&dynamic_arrays, node->reason))
                uses->dynamic_shared = (Reason){node->reason, node->span.start};
        }
    }
    add_repeats(kernel, root, uses);
}

ThreadUses find_thread_uses(const Kernel *kernel)
{
    ThreadUses uses = {0};
    const bool sees_threads = thread_bound_effect(kernel) != EFFECT_COUNT ||
                              count_role(kernel, ROLE_ACTIVE) || has_several_lanes(kernel);
    EACH(body, kernel->bodies)
        if (kernel->kind == KERNEL_RANGE && sees_threads && body->function)
            add_uses(kernel, body->function, &uses);
    return uses;
}
