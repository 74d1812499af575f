/* Formats the report's rows as aligned columns, or as JSON. */
#include "report/table.h"

#include "report/compiler.h"
#include "support/template.h"

#include <string.h>

enum { COLUMNS = 11, JSON_DIGITS = 6 };

static const struct {
    const char *heading;
    bool is_text;
} columns[COLUMNS] = {{"wrapper", true},    {"arch", true},       {"bounds", true},
                      {"cap", false},       {"registers", false}, {"spilled", false},
                      {"stack", false},     {"shared", false},    {"blocks", false},
                      {"occupancy", false}, {"limited by", true}};

typedef struct {
    const char *cells[COLUMNS];
} Line;

static bool is_bounded(const ReportRow *row)
{
    return !(row->variant->flags & KGEN_VARIANT_UNBOUNDED);
}

static const char *launch_bounds_of(const ReportRow *row)
{
    const int threads = row->variant->max_threads;
    return !is_bounded(row)    ? "none"
           : row->second_bound ? format("(%d, %d)", threads, row->second_bound)
                               : format("(%d)", threads);
}

static Line line_of(const ReportRow *row)
{
    const Usage *usage = &row->usage;
    const Occupancy *occupancy = &row->occupancy;
    return (Line){{row->wrapper, row->architecture, launch_bounds_of(row),
                   row->is_known ? format("%d", row->register_cap) : "?",
                   format("%d", usage->registers), format("%d", usage->spill_stores),
                   format("%d", usage->stack_bytes), format("%d", usage->shared_bytes),
                   row->is_known ? format("%d", occupancy->blocks) : "?",
                   row->is_known ? format("%.0f%%", 100 * occupancy->share) : "?",
                   row->is_known ? join(occupancy->limits, ", ") : "?"}};
}

static void add_aligned_lines(json_t *data, Report report)
{
    LIST(Line) lines = {0};
    PUSH(lines, {{0}});
    for (int column = 0; column < COLUMNS; column++)
        lines.items[0].cells[column] = columns[column].heading;
    EACH(row, report)
        PUSH(lines, line_of(row));
    /* The last column is not padded. */
    int widths[COLUMNS] = {0};
    EACH(line, lines)
        for (int column = 0; column < COLUMNS - 1; column++)
            if ((int)strlen(line->cells[column]) > widths[column])
                widths[column] = (int)strlen(line->cells[column]);
    EACH(line, lines) {
        Strings cells = {0};
        for (int column = 0; column < COLUMNS; column++)
            PUSH(cells, format(columns[column].is_text ? "%-*s" : "%*s", widths[column],
                               line->cells[column]));
        set_strings(add_item(data, "lines", new_data()), "cells", cells);
    }
}

static const char *as_table(Report report, const Options *options)
{
    json_t *data = new_data();
    set_flag(data, "is_gpu", options->backend->is_gpu);
    set_flag(data, "is_relocatable", compiler_settings(options).is_relocatable);
    EACH(row, report)
        if (!row->is_known)
            set_text(data, "unknown_architecture", row->architecture);
    if (report.count)
        add_aligned_lines(data, report);
    return render("report", data);
}

static json_t *object_of(const ReportRow *row)
{
    const Usage *usage = &row->usage;
    json_t *object = new_data();
    set_text(object, "kernel", row->kernel->name);
    set_text(object, "wrapper", row->wrapper);
    set_text(object, "candidate", row->variant->candidate);
    set_text(object, "architecture", row->architecture);
    set_number(object, "threads", row->variant->max_threads);
    set_flag(object, "bounded", is_bounded(row));
    set_number(object, "second_bound", row->second_bound);
    set_number(object, "registers", usage->registers);
    set_number(object, "spill_store_bytes", usage->spill_stores);
    set_number(object, "spill_load_bytes", usage->spill_loads);
    set_number(object, "stack_bytes", usage->stack_bytes);
    set_number(object, "shared_bytes", usage->shared_bytes);
    if (row->is_known) {
        set_number(object, "register_cap", row->register_cap);
        set_number(object, "blocks", row->occupancy.blocks);
        json_object_set_new(object, "occupancy", json_real(row->occupancy.share));
        set_strings(object, "limited_by", row->occupancy.limits);
    }
    return object;
}

static const char *as_json(Report report)
{
    json_t *data = new_data();
    set_number(data, "format", 1);
    json_object_set_new(data, "wrappers", json_array());
    EACH(row, report)
        add_item(data, "wrappers", object_of(row));
    return format("%s\n", json_dumps(data, JSON_INDENT(2) | JSON_REAL_PRECISION(JSON_DIGITS)));
}

const char *render_report(Report report, const Options *options)
{
    return options->json ? as_json(report) : as_table(report, options);
}
