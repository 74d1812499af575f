#include "emit/intervals.h"

#include <inttypes.h>

IntervalWriter new_interval_writer(const Kernel *kernel, json_t *data)
{
    return (IntervalWriter){kernel, data, NEW(Map),
                            arena_alloc(kernel->accesses.symbols->count + 1)};
}

int argument_number(const Kernel *kernel, int parameter)
{
    int number = kernel->rank > 0;
    for (int n = 0; n < parameter; n++)
        number += is_launched(&kernel->parameters.items[n]);
    return number;
}

static const char *type_arguments(Type type)
{
    return format("%" PRId64 ", %s", type.kind == TYPE_BOOL ? 1 : 8 * type.size,
                  type.kind == TYPE_SIGNED ? "true" : "false");
}

static const char *definition_of(const IntervalWriter *writer, const Symbol *symbol)
{
    static const char *const functions[SYMBOL_KIND_COUNT] = {[SYMBOL_ITERATION] = "rounds",
                                                             [SYMBOL_EITHER] = "hull",
                                                             [SYMBOL_BETWEEN] = "hull",
                                                             [SYMBOL_QUOTIENT] = "quotient",
                                                             [SYMBOL_FLOOR_QUOTIENT] =
                                                                 "floor_quotient",
                                                             [SYMBOL_REMAINDER] = "remainder",
                                                             [SYMBOL_POWER_OF_TWO] = "power_of_two",
                                                             [SYMBOL_BIT_AND] = "bit_and",
                                                             [SYMBOL_BIT_OR] = "bit_or",
                                                             [SYMBOL_BIT_XOR] = "bit_or",
                                                             [SYMBOL_WRAPPED] = "wrapped",
                                                             [SYMBOL_NOT_NEGATIVE] = "not_negative",
                                                             [SYMBOL_NOT_ZERO] = "not_zero",
                                                             [SYMBOL_CHECKED] = "checked"};
    const SymbolKind kind = symbol->kind;
    if (kind == SYMBOL_INDEX)
        return format("kgen_indices[%d]", symbol->position);
    if (kind == SYMBOL_ARGUMENT)
        return format("kgen_interval_argument(kgen_arguments[%d], %" PRId64 ", %s)",
                      argument_number(writer->kernel, symbol->position), symbol->offset,
                      type_arguments(symbol->type));
    if (kind == SYMBOL_UNKNOWN)
        return format("kgen_interval_any(%s)", type_arguments(symbol->type));
    Strings operands = {0};
    PUSH(operands, interval_of(writer, symbol->operands[0]));
    if (kind != SYMBOL_POWER_OF_TWO && (kind < SYMBOL_WRAPPED || kind == SYMBOL_CHECKED))
        PUSH(operands, interval_of(writer, symbol->operands[1]));
    if (kind == SYMBOL_WRAPPED || kind == SYMBOL_CHECKED)
        PUSH(operands, type_arguments(symbol->type));
    return format("kgen_interval_%s(%s)", functions[kind], join(operands, ", "));
}

static void declare(const IntervalWriter *writer, const char *name, const char *definition,
                    const char *meaning)
{
    json_t *item = add_item(writer->data, "intervals", new_data());
    set_text(item, "variable", name);
    set_text(item, "definition", definition);
    set_text(item, "meaning", meaning);
}

static const char *variable_for(const IntervalWriter *writer, const Symbol *symbol)
{
    const char *name = format("kgen_v%zu", symbol->number);
    if (!writer->is_declared[symbol->number]) {
        writer->is_declared[symbol->number] = true;
        declare(writer, name, definition_of(writer, symbol), symbol->name);
    }
    return name;
}

static const char *variable_for_sum(const IntervalWriter *writer, const char *definition)
{
    const char *name = map_get(writer->sums, definition);
    if (!name) {
        name = format("kgen_sum%zu", writer->sums->count);
        map_put(writer->sums, definition, (void *)name);
        declare(writer, name, definition, NULL);
    }
    return name;
}

static const char *combined(const char *function, const char *a, const char *b)
{
    return a ? format("kgen_interval_%s(%s, %s)", function, a, b) : b;
}

static const Symbol *first_varying(Polynomial value)
{
    EACH(term, value)
        for (int n = 0; n < term->degree; n++)
            if (term->factors[n]->varies)
                return term->factors[n];
    return NULL;
}

/* An interval is exact only if each symbol that varies stands once: i*(n - 1), not i*n - i. */
static const char *expression_for(const IntervalWriter *writer, Polynomial value)
{
    int64_t number = 0;
    if (is_number(value, &number))
        return format("kgen_interval_of(%" PRId64 ")", number);
    const Symbol *varying = first_varying(value);
    const Symbol *symbol = varying ? varying : value.items[0].factors[0];
    const Polynomial factor = cofactor(value, symbol);
    const Polynomial rest = minus(value, times(factor, from_symbol(symbol)));
    const char *product =
        combined("product", equals_number(factor, 1) ? NULL : interval_of(writer, factor),
                 variable_for(writer, symbol));
    return rest.count ? combined("sum", product, expression_for(writer, rest)) : product;
}

/* A stencil's neighbours share the terms that vary, so those are computed once. */
const char *interval_of(const IntervalWriter *writer, Polynomial value)
{
    const Polynomial moving = varying_part(value);
    const Polynomial fixed = minus(value, moving);
    if (moving.count < 2)
        return expression_for(writer, value);
    const char *sum = variable_for_sum(writer, expression_for(writer, moving));
    return fixed.count ? combined("sum", sum, expression_for(writer, fixed)) : sum;
}
