#include "emit/window_data.h"

#include "emit/call_text.h"
#include "emit/device_text.h"
#include "emit/intervals.h"

#include <inttypes.h>

typedef struct {
    const Kernel *kernel;
    json_t *data, *on_copies;
    Strings replaced; /* the parameters that get a stand-in */
} Writer;

static void add_stand_in(Writer *writer, ArgumentPart part, const char *value)
{
    const char *holder = writer->kernel->parameters.items[part.parameter].name;
    json_t *item = add_item(writer->on_copies, "stand_ins", new_data());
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

/* The bytes from `kgen_start` to a row; NULL for 0. Each product of arguments in it is a pitch, and
 * gets a variable, because a window's rows use the same few many times. */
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

/* An array's loads or stores. Each is at a distance from one address, `kgen_start`, because those
 * distances are the same for all threads, and so are cheap. */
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

/* The pointer that the function gets for a copied array. Where it can, the last offset counts
 * elements and not bytes, because compilers then resolve the function's subscripts best. */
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
    set_text(writer->on_copies, "cell", "kgen::window_cell kgen_cell");
    set_flag(writer->data, "has_folded_sides",
             writer->kernel->rank > KGEN_MAX_RANK && window->sides.count);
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
    set_text(writer->on_copies, "cell",
             "kgen::tile_cell kgen_cell, [[maybe_unused]] kgen::point kgen_first");
    set_number(writer->data, "axis", tile->axis);
    set_number(writer->data, "side", tile->side);
    set_number(writer->data, "bytes", tile->size);
    for (int axis = 0; axis < kernel->rank; axis++)
        add_number_stand_in(writer, (StandIn){kernel->accesses.indices[axis], 0});
    EACH(tiled, tile->arrays)
        add_tile_array(writer, tiled);
}

void add_window_data(json_t *data, const Kernel *kernel, const Variant *variant)
{
    /* A window may have been planned for the kernel's interior, whose accesses are simpler. */
    Writer writer = {.kernel = variant->window ? variant->window->kernel : kernel,
                     .data = data,
                     .on_copies = add_object(data, "on_copies")};
    if (variant->window)
        add_window(&writer, variant->window);
    else
        add_tile(&writer, variant->tile);
    set_number(data, "prefetch", variant->prefetch);
    set_strings(writer.on_copies, "replaced", writer.replaced);
    set_text(writer.on_copies, "call", call_text(kernel, variant, writer.replaced));
}

const char *conditions_text(const Kernel *kernel, const Variant *variant)
{
    static const char *const lists[] = {[CONDITION_WITHIN] = "within",
                                        [CONDITION_MULTIPLE] = "multiples",
                                        [CONDITION_ALIGNED] = "aligned"};
    const Window *window = variant->window;
    const Conditions conditions = window ? window->conditions : variant->tile->conditions;
    const IntervalWriter writer = new_interval_writer(window ? window->kernel : kernel, new_data());
    set_text(writer.data, "name", kernel->name);
    set_text(writer.data, "suffix", variant->suffix);
    EACH(condition, conditions) {
        const Array *array = condition->array;
        json_t *item = add_item(writer.data, lists[condition->kind], new_data());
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
    return render("wrapper/conditions", writer.data);
}
