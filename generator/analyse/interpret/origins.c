/* An operation unites the sources of its operands. A branch keeps the sources that both ways have,
 * and remembers the two ways. */
#include "analyse/interpret/origins.h"

#include "analyse/interpret/paths.h"
#include "analyse/interpret/values.h"

#include <math.h>

const Origin constant_origin = {.is_complete = true};
const Origin outer_origin = {0};

static Origin *new_origin(Origin model)
{
    Origin *origin = NEW(Origin);
    *origin = model;
    return origin;
}

/* Such as the result of `i < n`, which is a symbol of its own. */
static bool follows_from_indices(const Origin *origin)
{
    for (int n = 0; origin && n < origin->count; n++)
        if (origin->sources[n].region)
            return false;
    return origin && origin->is_complete && origin->count;
}

const Origin *origin_of(const Value *value)
{
    if (value->kind == VALUE_ARGUMENT)
        return &constant_origin;
    if (value->kind != VALUE_INTEGER ||
        (has_unknown(value->number) && !follows_from_indices(value->origin)))
        return value->origin;
    if (!varies(value->number))
        return &constant_origin;
    return value->is_exact ? new_origin((Origin){{{NULL, value->number}}, 1, .is_complete = true})
                           : value->origin;
}

const Origin *literal_origin(double literal)
{
    return new_origin(
        (Origin){.is_complete = true, .is_literal = !__builtin_isnan(literal), .literal = literal});
}

const Origin *whole_origin(const Origin *origin)
{
    Origin *whole = new_origin(origin ? *origin : (Origin){0});
    whole->is_whole = true;
    return whole;
}

bool is_whole(const Value *value)
{
    const Origin *origin = value->origin;
    return value->kind == VALUE_INTEGER ||
           (origin && (origin->is_whole ||
                       (origin->is_literal && floor(origin->literal) == origin->literal)));
}

const Origin *loaded_origin(const Target *target)
{
    return new_origin(
        (Origin){{{target->region, target->offset}}, 1, .is_complete = true, .is_copy = true});
}

const Origin *partial_origin(const Origin *whole, int64_t offset)
{
    if (!whole || !whole->is_copy)
        return NULL;
    Origin *part = new_origin(*whole);
    part->sources[0].value = plus_number(part->sources[0].value, offset);
    part->is_part = true;
    return part;
}

static bool has_source(const Origin *origin, Source source)
{
    for (int n = 0; n < origin->count; n++)
        if (origin->sources[n].region == source.region &&
            is_same_polynomial(origin->sources[n].value, source.value))
            return true;
    return false;
}

const Origin *combined_origin(const Origin *a, const Origin *b)
{
    Origin *all = new_origin((Origin){.is_complete = a && b && a->is_complete && b->is_complete});
    const Origin *const parts[] = {a, b};
    for (size_t part = 0; part < COUNT_OF(parts); part++) {
        for (int n = 0; parts[part] && n < parts[part]->count; n++) {
            const Source source = parts[part]->sources[n];
            if (has_source(all, source))
                continue;
            if (all->count < MOST_SOURCES)
                all->sources[all->count++] = source;
            else
                all->is_complete = false;
        }
    }
    return all;
}

const Origin *common_origin(const Origin *a, const Origin *b)
{
    if (a == b || !a || !b)
        return a == b ? a : NULL;
    Origin *common = NEW(Origin);
    for (int n = 0; n < a->count; n++)
        if (has_source(b, a->sources[n]))
            common->sources[common->count++] = a->sources[n];
    return common;
}

static bool is_same_literal(const Origin *a, const Origin *b)
{
    return a && b && a->is_literal && b->is_literal && a->literal == b->literal;
}

/* It also depends on the loads that decide the branch. */
const Origin *chosen_origin(const Value *const ways[2], const Path *const paths[2])
{
    const Origin *a = origin_of(ways[0]);
    const Origin *b = origin_of(ways[1]);
    if ((a && a == b && a != &constant_origin && ways[0]->kind == VALUE_UNKNOWN) ||
        is_same_literal(a, b))
        return a;
    const Origin *test = are_opposite(paths[0], paths[1]) ? paths[0]->condition->origin : NULL;
    Origin loads = {0};
    for (int n = 0; test && !test->ways[0] && n < test->count; n++)
        if (test->sources[n].region)
            loads.sources[loads.count++] = test->sources[n];
    Origin *chosen = new_origin(*combined_origin(common_origin(a, b), &loads));
    chosen->is_whole = is_whole(ways[0]) && is_whole(ways[1]);
    chosen->ways[0] = ways[0];
    chosen->ways[1] = ways[1];
    chosen->path = paths[0];
    return chosen;
}

/* If the loop has no iterations, the SYMBOL_CHECKED makes a launch find the sources unknown. */
const Origin *first_iteration_origin(Symbols *symbols, const Origin *origin,
                                     const Symbol *iteration)
{
    const Polynomial zero =
        make_operation(symbols, SYMBOL_CHECKED, (Type){TYPE_UNSIGNED, OFFSET_TYPE.size}, ZERO,
                       iteration->operands[0]);
    Origin *first = NEW(Origin);
    for (int n = 0; n < origin->count; n++) {
        const Source source = origin->sources[n];
        const Polynomial offset = plus(substitute(symbols, source.value, iteration, ZERO), zero);
        if (source.region && !offset.is_lost)
            first->sources[first->count++] = (Source){source.region, offset};
    }
    return first;
}

bool is_outer_address(const Value *pointer)
{
    return pointer->origin && (pointer->origin->is_copy || pointer->origin == &outer_origin);
}

static bool reads_only_arrays_of(const Origin *a, const Origin *b)
{
    for (int n = 0; n < a->count; n++) {
        bool is_shared = false;
        for (int m = 0; m < b->count; m++)
            is_shared |= a->sources[n].region == b->sources[m].region;
        if (!is_shared)
            return false;
    }
    return true;
}

bool may_be_same_value(const Value *a, const Value *b)
{
    const Origin *first = origin_of(a);
    const Origin *second = origin_of(b);
    return !first || !second || !first->is_complete || !second->is_complete ||
           (reads_only_arrays_of(first, second) && reads_only_arrays_of(second, first));
}

static const Origin *converted_to_depth(const Value *value, Type type, int depth)
{
    const Origin *origin = origin_of(value);
    int64_t number = 0;
    const bool is_integer = is_constant_value(value, &number) && value->is_exact;
    if (type.kind == TYPE_FLOAT && (is_integer || (origin && origin->is_literal))) {
        const double literal = is_integer ? (double)number : origin->literal;
        return literal_origin(type.size == sizeof(float) ? (float)literal : literal);
    }
    Origin *converted = new_origin(*combined_origin(origin, &constant_origin));
    converted->is_whole = is_whole(value);
    converted->is_copy = origin && origin->is_copy;
    const Origin *choice = value->origin;
    for (int n = 0; n < 2 && choice && choice->ways[n] && depth < DEEPEST_CHOICE; n++) {
        converted->ways[n] = tagged(
            &unknown_value, converted_to_depth(choice->ways[n], type, depth + 1), (Running){0});
        converted->path = choice->path;
    }
    return converted;
}

const Origin *converted_origin(const Value *value, Type type)
{
    return converted_to_depth(value, type, 0);
}
