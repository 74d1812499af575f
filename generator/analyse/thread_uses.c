#include "analyse/thread_uses.h"

#include "analyse/call_graph.h"
#include "analyse/interpret/origins.h"

typedef struct {
    Map updates;        /* by the place of each store that gives another result if it is repeated */
    Map dynamic_arrays; /* by the reason that their effect gives */
} Found;

static const char *key_of(Location where)
{
    return format("%u:%u:%s", where.line, where.column, where.file ? where.file : "");
}

static bool accumulates(Operator operation)
{
    return (operation >= OPERATOR_ADD && operation <= OPERATOR_DIVIDE) ||
           operation == OPERATOR_SHIFT_LEFT || operation == OPERATOR_SHIFT_RIGHT ||
           operation == OPERATOR_XOR;
}

/* As in `y[i] + s`, for the address of y[i]. */
static bool builds_on(const Ir *value, const Ir *address)
{
    const bool is_fma =
        value->kind == IR_CALL && is_one_of(value->function->name, "fma fmaf __fma*");
    if (value->kind != IR_CONVERT && !is_fma &&
        !(value->kind == IR_OPERATOR && accumulates(value->operation)))
        return false;
    EACH(operand, value->operands)
        if ((*operand)->kind == IR_LOAD ? is_same_tree((*operand)->operands.items[0], address)
                                        : builds_on(*operand, address))
            return true;
    return false;
}

static bool is_update_through_pointer(const Ir *store)
{
    const Ir *address = store->operands.items[0];
    const Ir *base = address;
    while (base->kind == IR_ADDRESS)
        base = base->operands.items[0];
    return base->kind != IR_VARIABLE && base->kind != IR_DECLARE &&
           (accumulates(store->operation) || builds_on(store->operands.items[1], address));
}

static void search(const Ir *node, Found *found)
{
    const Variable *variable = node->variable;
    if (node->kind == IR_STORE && is_update_through_pointer(node))
        map_put(&found->updates, key_of(node->span.start), found);
    if (variable && variable->storage == STORAGE_SHARED && variable->is_extern)
        map_put(&found->dynamic_arrays, format("__shared__ %s", variable->name), found);
    EACH(operand, node->operands)
        search(*operand, found);
}

/* Under `active` only the last index is repeated, and a condition may well leave that out. */
static bool is_repeated(const Kernel *kernel, const Access *store)
{
    return is_set_by_index(store->offset) &&
           (store->is_certain || (store->is_uniform && has_several_lanes(kernel)));
}

static Reason find_repeated_update(const Kernel *kernel, const Found *found)
{
    /* Atomics may make a lock, under which the threads take turns. */
    if (has_effect(kernel, EFFECT_ORDERED))
        return (Reason){0};
    EACH(array, kernel->accesses.arrays)
        EACH(access, array->accesses)
            if (access->is_store && is_repeated(kernel, access) &&
                map_get(&found->updates, key_of(access->where)))
                return (Reason){array->name, access->where};
    return (Reason){0};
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

static void add_uses(const Kernel *kernel, Function *root, Found *found, ThreadUses *uses)
{
    const Visits visits = reachable_from(root);
    EACH(visit, visits)
        if ((*visit)->function->body && (*visit)->function->kind == FUNCTION_WRITTEN)
            search((*visit)->function->body, found);
    EACH(visit, visits) {
        EACH(edge, (*visit)->function->edges) {
            const Ir *node = edge->node;
            uses->reads_grid |= edge->is_live && reads_grid(node);
            if (edge->is_live && (node->effects & EFFECT(SHARED)) && !uses->dynamic_shared.text &&
                map_get(&found->dynamic_arrays, node->reason))
                uses->dynamic_shared = (Reason){node->reason, node->span.start};
        }
    }
    if (!uses->repeated_update.text)
        uses->repeated_update = find_repeated_update(kernel, found);
}

ThreadUses find_thread_uses(const Kernel *kernel)
{
    ThreadUses uses = {0};
    Found found = {0};
    const bool sees_threads = thread_bound_effect(kernel) != EFFECT_COUNT ||
                              count_role(kernel, ROLE_ACTIVE) || has_several_lanes(kernel);
    EACH(body, kernel->bodies)
        if (kernel->kind == KERNEL_RANGE && sees_threads && body->function)
            add_uses(kernel, body->function, &found, &uses);
    return uses;
}
