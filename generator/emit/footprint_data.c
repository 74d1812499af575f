#include "emit/footprint_data.h"

#include <inttypes.h>

typedef struct {
    const Kernel *kernel;
    json_t *data;
    bool *is_declared; /* by the symbol's number */
} Writer;

int argument_number(const Kernel *kernel, int parameter)
{
    int number = kernel->rank > 0;
    for (int n = 0; n < parameter; n++)
        number += is_launched(&kernel->parameters.items[n]);
    return number;
}

static const char *expression(const Writer *writer, Polynomial value);

static const char *type_arguments(Type type)
{
    return format("%" PRId64 ", %s", type.kind == TYPE_BOOL ? 1 : 8 * type.size,
                  type.kind == TYPE_SIGNED ? "true" : "false");
}

static const char *definition_of(const Writer *writer, const Symbol *symbol)
{
    static const char *const functions[SYMBOL_KIND_COUNT] = {[SYMBOL_ROUND] = "rounds",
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
    PUSH(operands, expression(writer, symbol->operands[0]));
    if (kind != SYMBOL_POWER_OF_TWO && (kind < SYMBOL_WRAPPED || kind == SYMBOL_CHECKED))
        PUSH(operands, expression(writer, symbol->operands[1]));
    if (kind == SYMBOL_WRAPPED || kind == SYMBOL_CHECKED)
        PUSH(operands, type_arguments(symbol->type));
    return format("kgen_interval_%s(%s)", functions[kind], join(operands, ", "));
}

static const char *variable_for(const Writer *writer, const Symbol *symbol)
{
    const char *name = format("kgen_v%zu", symbol->number);
    if (!writer->is_declared[symbol->number]) {
        writer->is_declared[symbol->number] = true;
        json_t *item = new_data();
        set_text(item, "variable", name);
        set_text(item, "definition", definition_of(writer, symbol));
        set_text(item, "meaning", symbol->name);
        add_item(writer->data, "intervals", item);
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
static const char *expression(const Writer *writer, Polynomial value)
{
    int64_t number = 0;
    if (is_number(value, &number))
        return format("kgen_interval_of(%" PRId64 ")", number);
    const Symbol *varying = first_varying(value);
    const Symbol *symbol = varying ? varying : value.items[0].factors[0];
    const Polynomial factor = cofactor(value, symbol);
    const Polynomial rest = minus(value, times(factor, from_symbol(symbol)));
    const char *product =
        combined("product", equals_number(factor, 1) ? NULL : expression(writer, factor),
                 variable_for(writer, symbol));
    return rest.count ? combined("sum", product, expression(writer, rest)) : product;
}

static void add_extent(const Writer *writer, json_t *array, const Extent *extent)
{
    json_t *item = add_item(array, "extents", new_data());
    set_text(item, "start", expression(writer, extent->start));
    set_number(item, "first", extent->first);
    set_number(item, "last", extent->last);
    set_text(item, "touches",
             !extent->is_certain   ? "POSSIBLE"
             : extent->is_possible ? "EXACT"
                                   : "CERTAIN");
}

static const char *count_of(const Writer *writer, const Symbol *symbol, int64_t more)
{
    return format("kgen_interval_count(%s, %" PRId64 ")", variable_for(writer, symbol), more);
}

/* A subscript such as table[key[i]] may have more values than there are calls. */
static void add_stream(const Writer *writer, json_t *array, const Stream *stream)
{
    const Kernel *kernel = writer->kernel;
    Strings factors = {0};
    bool follows_indices = true;
    EACH(direction, stream->directions) {
        PUSH(factors, count_of(writer, direction->symbol, direction->last - direction->first));
        follows_indices &= direction->symbol->kind == SYMBOL_INDEX;
    }
    json_t *item = add_item(array, "streams", new_data());
    set_text(item, "counter", stream->is_store ? "stored" : "loaded");
    set_number(item, "size", stream->size);
    set_text(item, "elements", factors.count ? join(factors, " * ") : "1");
    Strings calls = {0};
    for (int axis = 0; axis < kernel->rank && !follows_indices && !kernel->cost.has_long_loop;
         axis++)
        PUSH(calls, count_of(writer, kernel->accesses.indices[axis], 0));
    if (calls.count)
        set_text(item, "calls", join(calls, " * "));
}

static void add_array(const Writer *writer, const Array *array)
{
    const Accesses *accesses = &writer->kernel->accesses;
    json_t *item = add_item(writer->data, "arrays", new_data());
    Strings flags = {0};
    if (array->is_stored)
        PUSH(flags, "KGEN_ARRAY_WRITTEN");
    if (array->is_restrict)
        PUSH(flags, "KGEN_ARRAY_RESTRICT");
    if (array->is_read_first)
        PUSH(flags, "KGEN_ARRAY_READ_FIRST");
    set_text(item, "array", c_escaped(array->name));
    set_number(item, "number", array - accesses->arrays.items);
    set_number(item, "argument", argument_number(writer->kernel, array->parameter));
    set_number(item, "offset", array->member_offset);
    set_number(item, "element_size", array->element_size);
    set_text(item, "array_flags", flags.count ? join(flags, " | ") : "0");
    /* A pointer that kgen cannot trace may lead into any array. */
    const bool has_bounds = array->has_bounds && !accesses->other_memory.text;
    if (!has_bounds)
        set_flag(item, "has_no_bounds", true);
    EACH(extent, array->extents)
        add_extent(writer, item, extent);
    for (size_t n = 0; n < array->streams.count && has_bounds; n++)
        add_stream(writer, item, &array->streams.items[n]);
}

/* Its data is many times the size of its text, so it has an arena of its own. */
static const char *render_footprints(const Kernel *kernel)
{
    Arena *lasting = arena_switch(NULL);
    const Writer writer = {kernel, new_data(), arena_alloc(kernel->accesses.symbol_count + 1)};
    set_text(writer.data, "name", kernel->name);
    EACH(array, kernel->accesses.arrays)
        add_array(&writer, array);
    const char *text = render("footprints", writer.data);
    Arena *scratch = arena_switch(lasting);
    text = format("%s", text);
    arena_free(scratch);
    return text;
}

/* A team has no range, so its accesses have no bounds. */
void add_footprint_data(json_t *data, const Kernel *kernel)
{
    const Accesses *accesses = &kernel->accesses;
    const size_t count = kernel->rank ? accesses->arrays.count : 0;
    set_text(data, "footprints_text", count ? render_footprints(kernel) : "");
    set_number(data, "array_count", (long long)count);
    set_number(data, "touches_other_memory",
               !kernel->rank || accesses->unknown.text || accesses->other_memory.text);
}
