/* Splits a subscript into a sum of IR terms, and tracks which variables may hold the lane's number
 * or loaded data. */
#include "analyse/lockstep_subscripts.h"

#include "support/text.h"

#include <stdlib.h>

/* What a value may be computed from; 0 if it is the same in all lanes. */
enum { FROM_LANE = 1, FROM_DATA = 2 };
typedef unsigned Sources;

bool is_volatile(const Ir *address)
{
    return address->step_place && (address->step_place->loads || address->step_place->stores);
}

static Sources *sources_of_variable(const Variable *variable, LaneScope scope)
{
    const char *key = format("%p", (const void *)variable);
    Sources *sources = map_get(scope.sources, key);
    if (!sources)
        map_put(scope.sources, key, sources = NEW(Sources));
    return sources;
}

static Sources sources_of(const Ir *node, LaneScope scope)
{
    if (is_volatile(node) || (node->function && starts_with(node->function->name, "atomic")))
        return FROM_DATA;
    const Variable *variable = node->variable;
    if (variable && variable->storage == STORAGE_LOCAL)
        return is_integer_type(variable->type) ? *sources_of_variable(variable, scope) : FROM_LANE;
    if (variable && variable->storage == STORAGE_PARAMETER)
        return scope.is_kernel && is_integer_type(variable->type) ? 0 : FROM_LANE;
    if (variable)
        return is_one_of(variable->name, "blockIdx blockDim gridDim") ? 0 : FROM_LANE;
    Sources sources = node->function ? FROM_LANE : 0;
    EACH(operand, node->operands)
        sources |= sources_of(*operand, scope);
    return sources;
}

static bool scales(const Ir *node)
{
    EACH(operand, node->operands)
        if (scales(*operand))
            return true;
    return node->operation == OPERATOR_MULTIPLY || node->operation == OPERATOR_SHIFT_LEFT;
}

static void add_terms(Sum *sum, const Ir *node, bool is_negated, LaneScope scope)
{
    node = without_conversions(node);
    const bool is_difference = node->operation == OPERATOR_SUBTRACT;
    int64_t number = 0;
    if (has_constant_value(node, &number) && number >= INT32_MIN && number <= INT32_MAX) {
        sum->constant += is_negated ? -number : number;
    } else if (node->kind == IR_OPERATOR && (node->operation == OPERATOR_ADD || is_difference)) {
        add_terms(sum, node->operands.items[0], is_negated, scope);
        add_terms(sum, node->operands.items[1], is_negated != is_difference, scope);
    } else {
        const Sources sources = sources_of(node, scope);
        PUSH(sum->terms, node);
        sum->subtracts |= is_negated || node->operation == OPERATOR_NEGATE;
        sum->has_lane |= sources & FROM_LANE && !scales(node);
        sum->has_data |= (sources & FROM_DATA) != 0;
    }
}

Sum sum_of(const Ir *address, LaneScope scope)
{
    Sum sum = {.base = without_conversions(address)};
    for (; sum.base->kind == IR_ADDRESS;
         sum.base = without_conversions(sum.base->operands.items[0]))
        if (sum.base->operands.count == 2)
            add_terms(&sum, sum.base->operands.items[1], sum.base->stride < 0, scope);
    return sum;
}

static bool has_term(Sum sum, const Ir *term)
{
    EACH(own, sum.terms)
        if (is_same_tree(*own, term))
            return true;
    return false;
}

bool has_all_terms(Sum sum, Sum other)
{
    EACH(term, other.terms)
        if (!has_term(sum, *term))
            return false;
    return is_same_tree(sum.base, other.base);
}

int64_t distance_between(Sum a, Sum b)
{
    return llabs(a.constant - b.constant);
}

bool is_nearby_lanes(Sum stored, Sum loaded)
{
    EACH(term, stored.terms)
        if (scales(*term) && !has_term(loaded, *term))
            return false;
    const bool has_same_terms = has_all_terms(stored, loaded) && has_all_terms(loaded, stored);
    return stored.has_lane && (!loaded.has_data || has_all_terms(loaded, stored)) &&
           is_same_tree(stored.base, loaded.base) &&
           (!has_same_terms || stored.constant != loaded.constant) &&
           distance_between(stored, loaded) < NARROWEST_WARP;
}

bool is_own_or_later_lanes(Sum stored, Sum loaded)
{
    return stored.terms.count && has_all_terms(loaded, stored) && !loaded.subtracts &&
           loaded.constant >= stored.constant;
}

static bool has_subscript(const Ir *node)
{
    EACH(operand, node->operands)
        if (has_subscript(*operand))
            return true;
    return node->kind == IR_ADDRESS && node->operands.count == 2;
}

static bool is_thread_x(const Ir *node)
{
    const Ir *member = node->kind == IR_LOAD ? node->operands.items[0] : node;
    if (member->kind != IR_ADDRESS || member->number)
        return false;
    const Variable *variable = without_conversions(member->operands.items[0])->variable;
    return variable && equal(variable->name, "threadIdx");
}

void note_assignment(const Ir *store, LaneScope scope)
{
    const Variable *variable = store->operands.items[0]->variable;
    if (variable)
        *sources_of_variable(variable, scope) |= sources_of(store->operands.items[1], scope);
}

bool selects_lanes(const Ir *test, LaneScope scope)
{
    return (test->operation == OPERATOR_EQUAL || test->operation == OPERATOR_NOT) &&
           sources_of(test, scope) == FROM_LANE && !has_subscript(test);
}

bool selects_one_thread(const Ir *test, Sum sum)
{
    const Ir *tested = without_conversions(test->operands.items[0]);
    return has_term(sum, tested) || is_thread_x(tested);
}
