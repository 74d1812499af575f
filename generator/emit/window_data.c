#include "emit/window_data.h"

#include "emit/device_text.h"
#include "emit/intervals.h"

#include <inttypes.h>

typedef struct {
    const Kernel *kernel;
    json_t *data;
    Strings replaced; /* the parameters that get a stand-in */
} Writer;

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

static json_t *add_moved_array(const Writer *writer, const char *list, const Array *array,
                               Polynomial start)
{
    json_t *item = add_item(writer->data, list, new_data());
    set_text(item, "pointer", argument_text(writer->kernel, part_of_array(array)));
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
        set_text(item, "pointer", argument_text(writer->kernel, part_of_array(array)));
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

json_t *window_data(const json_t *of_kernel, const Window *window)
{
    Writer writer = {.kernel = window->kernel, .data = json_copy((json_t *)of_kernel)};
    add_window(&writer, window);
    add_replaced_call(&writer);
    return writer.data;
}

static json_t *tile_data(const json_t *of_kernel, const Kernel *kernel, const Tile *tile)
{
    Writer writer = {.kernel = kernel, .data = json_copy((json_t *)of_kernel)};
    add_tile(&writer, tile);
    add_replaced_call(&writer);
    return writer.data;
}

/* Its data is many times the size of its text, so it has an arena of its own. */
void add_window_data(json_t *data, const json_t *of_kernel, const Kernel *kernel,
                     const Variant *variant)
{
    kernel = variant->window ? variant->window->kernel : kernel;
    Arena *lasting = arena_switch(NULL);
    json_t *own = variant->window ? window_data(of_kernel, variant->window)
                                  : tile_data(of_kernel, kernel, variant->tile);
    set_text(own, "suffix", variant->suffix);
    set_text(own, "prefetch", variant->prefetch ? format("%d", variant->prefetch) : NULL);
    add_conditions(kernel, own,
                   variant->window ? variant->window->conditions : variant->tile->conditions);
    const char *body = render(variant->window ? "staged" : "tiled", own);
    const char *conditions = render("conditions", own);
    Arena *scratch = arena_switch(lasting);
    set_text(data, "body_text", body);
    set_text(data, "conditions_text", conditions);
    arena_free(scratch);
}
