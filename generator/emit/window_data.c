#include "emit/window_data.h"

#include "emit/intervals.h"

#include <inttypes.h>

typedef struct {
    const Kernel *kernel;
    json_t *data;
    Strings replaced; /* the parameters that get a stand-in */
} Writer;

static const char *integer_type(Type type)
{
    return format("%sint%" PRId64 "_t", type.kind == TYPE_SIGNED ? "" : "u", 8 * type.size);
}

static const char *value_of(const Kernel *kernel, ArgumentPart part)
{
    const Parameter *parameter = &kernel->parameters.items[part.parameter];
    const bool is_pointer = part.type.kind == TYPE_POINTER;
    if (parameter->is_pointer || (!is_pointer && is_same_type(parameter->ir_type, part.type)))
        return parameter->name;
    return format("kgen::member_of<%s>(%s, %" PRId64 ")",
                  is_pointer ? "char *" : integer_type(part.type), parameter->name, part.offset);
}

static const char *device_text(const Kernel *kernel, Polynomial value, bool is_in_call);

/* Only a shift gives a quotient that is rounded down, so its divisor is a power of two. */
static Polynomial exponent_of(Polynomial power)
{
    int64_t number = 0;
    return is_number(power, &number) ? from_number(__builtin_ctzll((uint64_t)number))
                                     : only_symbol(power)->operands[0];
}

/* Operations keep their own type, as a division of 64 bits is slow. */
static const char *factor_text(const Kernel *kernel, const Symbol *symbol, bool is_in_call)
{
    static const char *const operators[SYMBOL_KIND_COUNT] = {[SYMBOL_QUOTIENT] = "/",
                                                             [SYMBOL_REMAINDER] = "%",
                                                             [SYMBOL_BIT_AND] = "&",
                                                             [SYMBOL_BIT_OR] = "|",
                                                             [SYMBOL_BIT_XOR] = "^"};
    if (symbol->kind == SYMBOL_INDEX && !is_in_call)
        return format("kgen_first.%c", "xyz"[symbol->position]);
    if (symbol->kind <= SYMBOL_ARGUMENT)
        return format("int64_t(%s)", value_of(kernel, part_of_symbol(kernel, symbol)));
    const char *a = device_text(kernel, symbol->operands[0], is_in_call);
    const char *b = device_text(kernel, symbol->operands[1], is_in_call);
    if (symbol->kind == SYMBOL_POWER_OF_TWO)
        return format("(int64_t(1) << (%s))", a);
    const char *type = integer_type(symbol->type);
    if (symbol->kind == SYMBOL_FLOOR_QUOTIENT)
        return format("int64_t(%s(%s) >> (%s))", type, a,
                      device_text(kernel, exponent_of(symbol->operands[1]), is_in_call));
    return format("int64_t(%s(%s) %s %s(%s))", type, a, operators[symbol->kind], type, b);
}

/* Within a call the indices are its own. Elsewhere they are those of `kgen_first`. */
static const char *device_text(const Kernel *kernel, Polynomial value, bool is_in_call)
{
    Strings terms = {0};
    EACH(term, value) {
        Strings factors = {0};
        if (term->coefficient != 1 || !term->degree)
            PUSH(factors, format("%" PRId64, term->coefficient));
        for (int n = 0; n < term->degree; n++)
            PUSH(factors, factor_text(kernel, term->factors[n], is_in_call));
        PUSH(terms, join(factors, " * "));
    }
    return terms.count ? join(terms, " + ") : "0";
}

static void add_stand_in(Writer *writer, ArgumentPart part, const char *value)
{
    const char *holder = writer->kernel->parameters.items[part.parameter].name;
    json_t *item = add_item(writer->data, "stand_ins", new_data());
    set_text(item, "holder", holder);
    set_number(item, "offset", part.offset);
    set_text(item, "value", value);
    strings_add_once(&writer->replaced, holder);
}

static void add_number_stand_in(Writer *writer, StandIn stand_in)
{
    add_stand_in(writer, part_of_symbol(writer->kernel, stand_in.symbol),
                 format("%s(%" PRId64 ")", integer_type(stand_in.symbol->type), stand_in.value));
}

static const char *bytes_into(const Kernel *kernel, const Array *array, Polynomial offset)
{
    return format("kgen::byte_of(%s, %s)", value_of(kernel, part_of_array(array)),
                  device_text(kernel, offset, false));
}

static json_t *add_moved_array(const Writer *writer, const char *list, const Array *array,
                               Polynomial start)
{
    json_t *item = add_item(writer->data, list, new_data());
    set_text(item, "pointer", value_of(writer->kernel, part_of_array(array)));
    set_flag(item, "is_optional", array->is_optional);
    set_text(item, "address", bytes_into(writer->kernel, array, start));
    return item;
}

/* Each product of arguments gets a variable, as a window's rows use the same few many times. */
static const char *distance_text(const Writer *writer, json_t *array, Polynomials *pitches,
                                 Polynomial distance)
{
    Strings terms = {0};
    EACH(term, distance) {
        Term product = *term;
        product.coefficient = 1;
        const Polynomial pitch = from_term(product);
        size_t number = 0;
        while (number < pitches->count && !is_same_polynomial(pitches->items[number], pitch))
            number++;
        if (term->degree && number == pitches->count) {
            PUSH(*pitches, pitch);
            json_t *item = add_item(array, "pitches", new_data());
            set_number(item, "number", (long long)number);
            set_text(item, "value", device_text(writer->kernel, pitch, false));
        }
        PUSH(terms, term->degree ? format("%" PRId64 " * kgen_pitch%zu", term->coefficient, number)
                                 : format("%" PRId64, term->coefficient));
    }
    return terms.count ? join(terms, " + ") : NULL;
}

/* Rows are found from one address, since all threads share their distances from it. */
static void add_copies(const Writer *writer, const char *list, const WindowArray *copied,
                       int64_t number, Copies copies)
{
    if (!copies.count)
        return;
    Polynomial first = copies.items[0].start;
    EACH(copy, copies)
        first = minus(copy->start, first).is_lost ? ZERO : first;
    json_t *array = add_moved_array(writer, list, copied->array, first);
    set_number(array, "buffer", number);
    set_number(array, "word", copied->rows.word);
    set_number(array, "row_step", copied->row_step);
    Polynomials pitches = {0};
    EACH(copy, copies) {
        json_t *item = add_item(array, "copies", new_data());
        set_text(item, "distance",
                 distance_text(writer, array, &pitches, minus(copy->start, first)));
        set_number(item, "size", copy->size);
        set_number(item, "misalignment", copy->misalignment);
        set_number(item, "position", copy->position);
    }
}

static const char *plus_steps(const char *sum, int64_t step, const char *count)
{
    return step ? format("%s + %" PRId64 " * %s", sum, step, count) : sum;
}

static const char *plus_cell(const char *pointer, const WindowArray *copied, int64_t unit)
{
    return plus_steps(plus_steps(pointer, copied->row_step / unit, "kgen_cell.row"),
                      copied->rows.stride / unit, "kgen_cell.column");
}

/* A compiler resolves the function's subscripts best if the last step is in its own type too. */
static const char *stand_in_pointer(const Kernel *kernel, const WindowArray *copied, int64_t number)
{
    const Parameter *parameter = &kernel->parameters.items[copied->array->parameter];
    const int64_t size = (int64_t)parameter->element_size;
    const char *cast = format("reinterpret_cast<decltype(kgen_with_%s)>", parameter->name);
    const char *pointer = format("kgen_buffer%" PRId64 " + %" PRId64, number, copied->pointer);
    Polynomial back = copied->true_part;
    if (!back.count && size && copied->row_step % size == 0 && copied->rows.stride % size == 0)
        return plus_cell(format("%s(%s)", cast, pointer), copied, size);
    pointer = plus_cell(pointer, copied, 1);
    if (!back.count)
        return pointer;
    if (size && !divided(back, size).is_lost) {
        back = divided(back, size);
        pointer = format("%s(%s)", cast, pointer);
    }
    return format("kgen::window_origin(%s, %s)", pointer, device_text(kernel, back, true));
}

static void add_window_array(Writer *writer, const WindowArray *copied, int64_t number)
{
    const Array *array = copied->array;
    add_copies(writer, "loads", copied, number, copied->loads);
    add_copies(writer, "stores", copied, number, copied->stores);
    json_t *buffer = add_item(writer->data, "buffers", new_data());
    set_number(buffer, "number", number);
    set_number(buffer, "bytes", copied->size);
    const char *pointer = stand_in_pointer(writer->kernel, copied, number);
    if (array->is_optional) {
        json_t *item = add_item(writer->data, "optional", new_data());
        set_text(item, "pointer", value_of(writer->kernel, part_of_array(array)));
        set_number(item, "number", number);
        pointer = format("kgen_has_%" PRId64 " ? %s : nullptr", number, pointer);
    }
    add_stand_in(writer, part_of_array(array), pointer);
}

static void add_window(Writer *writer, const Window *window)
{
    /* The call on the arrays themselves takes no cell. */
    set_text(add_item(writer->data, "on_arrays", new_data()), "cell", NULL);
    set_text(writer->data, "cell", "kgen::window_cell kgen_cell");
    set_number(writer->data, "vector", window->shape.vector);
    EACH(side, window->sides) {
        json_t *item = add_item(writer->data, "sides", new_data());
        set_number(item, "axis", side->axis);
        set_flag(item, "is_upper", side->is_upper);
        set_text(item, "limit", device_text(writer->kernel, side->limit, false));
    }
    EACH(stand_in, window->stand_ins)
        add_number_stand_in(writer, *stand_in);
    EACH(copied, window->arrays)
        add_window_array(writer, copied, copied - window->arrays.items);
}

static void add_tile_array(Writer *writer, const TileArray *tiled)
{
    const Kernel *kernel = writer->kernel;
    const Array *array = tiled->array;
    const char *element = format("kgen_tile.bytes + (%" PRId64 " + %" PRId64
                                 " * kgen_cell.x + %" PRId64 " * kgen_cell.y)",
                                 tiled->position, tiled->pitch, tiled->size);
    for (int is_store = 0; tiled->size && is_store < 2; is_store++) {
        if (!(is_store ? array->is_stored : array->is_loaded))
            continue;
        json_t *item = add_moved_array(writer, is_store ? "stores" : "loads", array,
                                       plus(tiled->moving, tiled->fixed));
        set_text(item, "element", element);
        set_number(item, "size", tiled->size);
        set_number(item, "word", tiled->word);
    }
    const char *pointer = element;
    if (!tiled->size)
        pointer = bytes_into(kernel, array, tiled->moving);
    else if (tiled->fixed.count)
        pointer =
            format("kgen::origin_of(%s, %s)", element, device_text(kernel, tiled->fixed, false));
    add_stand_in(writer, part_of_array(array), pointer);
}

static void add_tile(Writer *writer, const Tile *tile)
{
    const Kernel *kernel = writer->kernel;
    set_text(writer->data, "cell",
             "kgen::tile_cell kgen_cell, [[maybe_unused]] kgen::point kgen_first");
    set_number(writer->data, "axis", tile->axis);
    set_number(writer->data, "side", tile->side);
    set_number(writer->data, "bytes", tile->size);
    for (int axis = 0; axis < kernel->rank; axis++)
        add_number_stand_in(writer, (StandIn){kernel->accesses.indices[axis], 0});
    EACH(tiled, tile->arrays)
        add_tile_array(writer, tiled);
}

/* The lists that call.tmpl reads, with the names of the copies that hold the stand-ins. */
static void add_replaced_call(const Writer *writer)
{
    static const char *const lists[] = {"objects", "passed"};
    json_t *call = add_item(writer->data, "with_stand_ins", new_data());
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        const json_t *parameters = json_object_get(writer->data, lists[list]);
        for (size_t n = 0; n < json_array_size(parameters); n++) {
            json_t *item = add_item(call, lists[list], json_copy(json_array_get(parameters, n)));
            const char *name = json_string_value(json_object_get(item, "parameter"));
            if (strings_contain(writer->replaced, name))
                set_text(item, "parameter", format("kgen_with_%s", name));
        }
    }
    set_strings(writer->data, "replaced", writer->replaced);
}

static void add_conditions(const Kernel *kernel, json_t *data, Conditions conditions)
{
    static const char *const lists[] = {"within", "multiples", "aligned"};
    const IntervalWriter writer = new_interval_writer(kernel, data);
    EACH(condition, conditions) {
        const Array *array = condition->array;
        json_t *item = add_item(data, lists[condition->kind], new_data());
        set_text(item, "value", interval_of(&writer, condition->value));
        set_number(item, "low", condition->low);
        set_number(item, "high", condition->high);
        set_number(item, "unit", condition->unit);
        set_number(item, "stride", condition->stride);
        set_text(item, "argument",
                 array ? format("kgen_arguments[%d]", argument_number(kernel, array->parameter))
                       : "nullptr");
        set_number(item, "member", array ? array->member_offset : 0);
    }
}

/* Its data is many times the size of its text, so it has an arena of its own. */
void add_window_data(json_t *data, const json_t *of_kernel, const Kernel *kernel,
                     const Variant *variant)
{
    kernel = variant->window ? variant->window->kernel : kernel;
    Arena *lasting = arena_switch(NULL);
    Writer writer = {.kernel = kernel, .data = json_copy((json_t *)of_kernel)};
    set_text(writer.data, "suffix", variant->suffix);
    set_text(writer.data, "prefetch", variant->prefetch ? format("%d", variant->prefetch) : NULL);
    if (variant->window)
        add_window(&writer, variant->window);
    else
        add_tile(&writer, variant->tile);
    add_replaced_call(&writer);
    add_conditions(kernel, writer.data,
                   variant->window ? variant->window->conditions : variant->tile->conditions);
    const char *body = render(variant->window ? "staged" : "tiled", writer.data);
    const char *conditions = render("conditions", writer.data);
    Arena *scratch = arena_switch(lasting);
    set_text(data, "body_text", body);
    set_text(data, "conditions_text", conditions);
    arena_free(scratch);
}
