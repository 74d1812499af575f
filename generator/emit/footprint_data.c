#include "emit/footprint_data.h"

#include "emit/device_text.h"
#include "emit/intervals.h"

#include <inttypes.h>

static void add_extent(const IntervalWriter *writer, json_t *array, const Extent *extent)
{
    json_t *item = add_item(array, "extents", new_data());
    set_text(item, "start", interval_of(writer, extent->start));
    set_number(item, "first", extent->first);
    set_number(item, "last", extent->last);
    set_text(item, "certainty",
             !extent->is_certain   ? "POSSIBLE"
             : extent->is_possible ? "EXACT"
                                   : "CERTAIN");
}

static const char *count_of(const IntervalWriter *writer, const Symbol *symbol, int64_t more)
{
    return format("kgen_interval_count(%s, %" PRId64 ")", interval_of(writer, from_symbol(symbol)),
                  more);
}

/* The bytes that a stream moves. A subscript such as table[key[i]] may have more values than there
 * are calls, so the number of calls is then a limit. */
static void add_stream(const IntervalWriter *writer, json_t *array, const Stream *stream)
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
    const char *elements = factors.count ? join(factors, " * ") : "1";
    Strings calls = {0};
    for (int axis = 0; axis < kernel->rank && !follows_indices && !kernel->cost.has_long_loop;
         axis++)
        PUSH(calls, count_of(writer, kernel->accesses.indices[axis], 0));
    if (calls.count)
        elements = format("kgen_lesser_count(%s, %s)", elements, join(calls, " * "));
    set_text(item, "elements", elements);
}

static const char *array_flags_text(const Kernel *kernel, const Array *array)
{
    static const FlagName names[] = {{KGEN_ARRAY_WRITTEN, "KGEN_ARRAY_WRITTEN"},
                                     {KGEN_ARRAY_RESTRICT, "KGEN_ARRAY_RESTRICT"},
                                     {KGEN_ARRAY_READ_FIRST, "KGEN_ARRAY_READ_FIRST"},
                                     {KGEN_ARRAY_STORED_EARLY, "KGEN_ARRAY_STORED_EARLY"},
                                     {0, NULL}};
    return flags_text((array->is_stored ? KGEN_ARRAY_WRITTEN : 0) |
                          (array->is_restrict ? KGEN_ARRAY_RESTRICT : 0) |
                          (array->is_read_first ? KGEN_ARRAY_READ_FIRST : 0) |
                          (array->precedes_load && is_scan(kernel) ? KGEN_ARRAY_STORED_EARLY : 0),
                      names);
}

static void add_array(const IntervalWriter *writer, const Array *array)
{
    const Accesses *accesses = &writer->kernel->accesses;
    json_t *item = add_item(writer->data, "arrays", new_data());
    set_text(item, "array", c_escaped(array->name));
    set_number(item, "number", array - accesses->arrays.items);
    set_number(item, "argument", argument_number(writer->kernel, array->parameter));
    set_number(item, "offset", array->member_offset);
    set_number(item, "element_size", array->element_size);
    set_text(item, "flags", array_flags_text(writer->kernel, array));
    /* A pointer that kgen cannot trace may lead into any array. */
    const bool has_bounds =
        array->has_bounds && (!accesses->other_memory.text || accesses->reads_only_tables);
    if (!has_bounds)
        set_flag(item, "has_no_bounds", true);
    EACH(extent, array->extents)
        add_extent(writer, item, extent);
    for (size_t n = 0; n < array->streams.count && has_bounds; n++)
        add_stream(writer, item, &array->streams.items[n]);
}

/* The data is many times the size of the text, so it lives in an arena of its own. */
static const char *render_footprints(const Kernel *kernel)
{
    Arena *lasting = arena_switch(NULL);
    const IntervalWriter writer = new_interval_writer(kernel, new_data());
    set_text(writer.data, "name", kernel->name);
    EACH(array, kernel->accesses.arrays)
        add_array(&writer, array);
    const char *text = render("descriptor/footprints", writer.data);
    Arena *scratch = arena_switch(lasting);
    text = format("%s", text);
    arena_free(scratch);
    return text;
}

static const char *render_rounds(const Kernel *kernel)
{
    const IntervalWriter writer = new_interval_writer(kernel, new_data());
    const char *all = NULL;
    EACH(rounds, kernel->accesses.lane_iterations) {
        const char *own = interval_of(&writer, *rounds);
        all = all ? format("kgen_interval_hull(%s, %s)", all, own) : own;
    }
    set_text(writer.data, "name", kernel->name);
    set_text(writer.data, "rounds", all);
    return render("descriptor/rounds", writer.data);
}

/* A team has no range, so its accesses have no bounds. */
void add_footprint_data(json_t *data, const Kernel *kernel)
{
    const Accesses *accesses = &kernel->accesses;
    const size_t count = kernel->rank ? accesses->arrays.count : 0;
    set_text(data, "footprints_text", count ? render_footprints(kernel) : "");
    set_text(data, "rounds_text",
             kernel->rank && accesses->lane_iterations.count ? render_rounds(kernel) : "");
    set_number(data, "array_count", (long long)count);
    set_number(data, "touches_other_memory",
               !kernel->rank || accesses->unknown.text || accesses->other_memory.text);
}
