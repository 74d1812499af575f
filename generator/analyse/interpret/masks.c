/* A value is a mask if it is likely to be 0 in some calls. It is masked if it has been multiplied
 * by a mask, or and-ed with one. */
#include "analyse/interpret/masks.h"

#include "analyse/interpret/values.h"

static bool is_zero(const Value *value)
{
    int64_t number = 1;
    return is_constant_value(value, &number)
               ? !number
               : value->origin && value->origin->is_literal && value->origin->literal == 0;
}

static bool is_zero_one_way(const Value *value)
{
    const Origin *origin = value->origin;
    return origin && origin->ways[0] && (is_zero(origin->ways[0]) || is_zero(origin->ways[1]));
}

static bool is_mask(const Value *value)
{
    EACH(term, value->number)
        for (int n = 0; n < term->degree; n++)
            if (term->factors[n]->kind == SYMBOL_BIT_AND ||
                term->factors[n]->kind == SYMBOL_REMAINDER ||
                (term->factors[n]->varies && term->factors[n]->type.size == 1))
                return true;
    return is_zero_one_way(value) || (value->origin && value->origin->is_mask);
}

static bool is_masked(const Value *value)
{
    return is_zero_one_way(value) || (value->origin && value->origin->is_masked);
}

/* An int that is loaded and then converted may be a flag too. */
static bool is_loaded_integer(const Value *value)
{
    return value->kind == VALUE_INTEGER && value->origin && value->origin->is_copy;
}

const Origin *with_masks(const Origin *origin, Operator operation, const Value *left,
                         const Value *right)
{
    const bool has_mask = is_mask(left) || (right && is_mask(right));
    const bool applies = operation == OPERATOR_MULTIPLY || operation == OPERATOR_AND;
    const bool has_masked = is_masked(left) || (right && is_masked(right));
    if (!has_mask && !has_masked && (operation || !is_loaded_integer(left)))
        return origin;
    Origin *marked = NEW(Origin);
    *marked = *origin;
    marked->is_masked = has_masked || (applies && has_mask);
    marked->is_mask = has_mask || !has_masked;
    return marked;
}
