/* A loop ends by itself if it has a counter: a variable from outside it whose new value depends on
 * its old one, and on which a condition depends. `i++` and `p = p->next` are counters. `seen =
 * *flag` is none, and neither is a count of the iterations that no condition reads. */
#include "analyse/polling_loops.h"

/* A loop that waits is short. */
enum { MOST_STORES = 32 };

typedef LIST(const Variable *) Variables;

typedef struct {
    LIST(const Ir *) stores, conditions;
    Variables declared;
    bool may_store;
} Loop;

/* The variable that holds the address; NULL for memory behind a pointer. */
static const Variable *holder_of(const Ir *address)
{
    while ((address->kind == IR_ADDRESS || address->kind == IR_SEQUENCE) && address->operands.count)
        address =
            address->operands.items[address->kind == IR_ADDRESS ? 0 : address->operands.count - 1];
    return address->variable;
}

static bool is_among(const Variable *variable, Variables variables)
{
    EACH(other, variables)
        if (*other == variable)
            return true;
    return false;
}

static bool mentions(const Ir *node, Variables variables)
{
    EACH(operand, node->operands)
        if (mentions(*operand, variables))
            return true;
    return node->variable && is_among(node->variable, variables);
}

static bool has_store(const Ir *node)
{
    EACH(operand, node->operands)
        if (has_store(*operand))
            return true;
    return (node->kind == IR_STORE && !holder_of(node->operands.items[0])) ||
           (node->function && node->function->kind != FUNCTION_PRIMITIVE);
}

static void read_node(Loop *loop, const Ir *node)
{
    if (node->kind == IR_DECLARE)
        PUSH(loop->declared, node->variable);
    if (node->kind == IR_STORE)
        PUSH(loop->stores, node);
    if (node->kind == IR_IF || node->kind == IR_LOOP || node->kind == IR_SWITCH)
        PUSH(loop->conditions, node->operands.items[0]);
    /* A callee may step an iterator. A primitive's body models an atomic as a store. */
    loop->may_store |= (node->effects & EFFECT(MEMORY)) ||
                       (node->kind == IR_STORE && !holder_of(node->operands.items[0])) ||
                       (node->function && node->function->kind != FUNCTION_PRIMITIVE &&
                        node->function->body && has_store(node->function->body));
    EACH(operand, node->operands)
        read_node(loop, *operand);
}

static bool is_counter(const Loop *loop, const Variable *variable)
{
    Variables dependent = {0};
    PUSH(dependent, variable);
    bool feeds_itself = false;
    for (size_t known = 0; known < dependent.count;) {
        known = dependent.count;
        EACH(store, loop->stores) {
            const Variable *target = holder_of((*store)->operands.items[0]);
            const bool depends = mentions((*store)->operands.items[1], dependent);
            feeds_itself |= target == variable && (depends || (*store)->operation);
            if (depends && !is_among(target, dependent))
                PUSH(dependent, target);
        }
    }
    EACH(condition, loop->conditions)
        if (feeds_itself && mentions(*condition, dependent))
            return true;
    return false;
}

bool only_memory_ends(const Ir *loop)
{
    Loop found = {0};
    read_node(&found, loop);
    if (found.stores.count > MOST_STORES)
        return false;
    EACH(store, found.stores) {
        const Variable *variable = holder_of((*store)->operands.items[0]);
        if (variable && !is_among(variable, found.declared) && is_counter(&found, variable))
            return false;
    }
    return !found.may_store;
}
