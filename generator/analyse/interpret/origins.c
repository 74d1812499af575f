#include "analyse/interpret/origins.h"

#include "analyse/interpret/values.h"

const Origin constant_origin = {.is_complete = true};

static Origin *new_origin(Origin model)
{
    Origin *origin = NEW(Origin);
    *origin = model;
    return origin;
}

static bool has_unknown_part(Polynomial value)
{
    EACH(term, value) {
        for (int n = 0; n < term->degree; n++) {
            const Symbol *factor = term->factors[n];
            if (factor->kind == SYMBOL_UNKNOWN || has_unknown_part(factor->operands[0]) ||
                has_unknown_part(factor->operands[1]))
                return true;
        }
    }
    return false;
}

const Origin *origin_of(const Value *value)
{
    if (value->kind == VALUE_ARGUMENT)
        return &constant_origin;
    if (value->kind != VALUE_INTEGER || has_unknown_part(value->number))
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

const Origin *converted_origin(const Value *value, Type type)
{
    const Origin *origin = origin_of(value);
    int64_t number = 0;
    const bool is_integer = is_constant_value(value, &number) && value->is_exact;
    if (type.kind != TYPE_FLOAT || !(is_integer || (origin && origin->is_literal)))
        return combined_origin(origin, &constant_origin);
    const double literal = is_integer ? (double)number : origin->literal;
    return literal_origin(type.size == sizeof(float) ? (float)literal : literal);
}
