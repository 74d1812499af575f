/* Reads INPUT as often as it takes: again for each round of questions to the compiler, again with
 * a fuller prelude if INPUT needs one, and again for each architecture that it tells apart. */
#include "parse/parse.h"

#include "parse/includes.h"
#include "parse/preludes.h"
#include "parse/reading.h"
#include "parse/views.h"
#include "parse/watchdog.h"
#include "support/files.h"

enum { MOST_PRAGMAS = 10000, MOST_ROUNDS = 24 };

typedef enum { READ, READ_WITH_COMPILER_ERRORS, READ_FAILED } Outcome;

static Cursors code_of(const CallGraph *graph)
{
    Cursors code = {0};
    EACH(function, graph->functions)
        if (!(*function)->implicit && !(*function)->is_library)
            PUSH(code, (*function)->cursor);
    return code;
}

static bool has_failed_probe(const Unit *unit)
{
    EACH(probe, unit->probes)
        if ((*probe)->error)
            return true;
    return false;
}

static Outcome analyse(Unit *unit, Module *module)
{
    const size_t mark = diagnostics_mark();
    *module = (Module){.text = unit->source.text,
                       .length = unit->source.length,
                       .is_c = equal(path_extension(unit->source.path), ".c")};
    CallGraph graph = {.unit = unit, .errors = collect_compiler_errors(unit)};
    Reader reader = {.unit = unit, .graph = &graph, .module = module};
    const MarkedList marked = find_pragmas(unit, module);
    if (marked.count > MOST_PRAGMAS)
        error_at(marked.items[MOST_PRAGMAS].pragma.where,
                 "this file has more than the limit of %d kernels", MOST_PRAGMAS);
    else
        EACH(one, marked)
            read_marked(&reader, one);
    if (unit->options->backend->is_gpu) {
        add_device_marks(&reader);
        mark_constants(&reader);
        check_clashes(&reader);
    }
    keep_clause_constants(&reader, marked);
    find_extern_shared(&reader);
    module->macros = unit->parsed.macros;
    follow_includes(unit, module);
    if (module->is_c) {
        check_c_meaning(unit);
        keep_c_meaning(unit, module);
    }
    const bool has_errors = report_compiler_errors(graph.errors, unit, code_of(&graph));
    return has_errors || (has_errors_since(mark) && has_failed_probe(unit))
               ? READ_WITH_COMPILER_ERRORS
               : READ;
}

static Outcome read_view(Unit *unit, Module *module, bool stops_at_errors)
{
    const size_t mark = diagnostics_mark();
    for (int round = 0; round < MOST_ROUNDS; round++) {
        diagnostics_discard_since(mark);
        const Outcome outcome = parse_unit(unit) ? analyse(unit, module) : READ_FAILED;
        if (outcome == READ_FAILED || (outcome != READ && stops_at_errors) ||
            !has_pending_questions(unit))
            return outcome;
    }
    error_at((Location){.file = unit->source.path},
             "class templates nest deeper than the limit of %d", MOST_ROUNDS);
    return READ_FAILED;
}

static Outcome read_first_view(Unit *unit, Module *module)
{
    const size_t mark = diagnostics_mark();
    for (unit->prelude = first_prelude(unit);; unit->prelude = fuller_prelude(unit)) {
        const bool is_fullest = fuller_prelude(unit) == unit->prelude;
        const Outcome outcome = read_view(unit, module, !is_fullest);
        if (is_fullest || outcome == READ_FAILED || (outcome == READ && !prefers_toolkit(unit)))
            return outcome;
        diagnostics_discard_since(mark);
        unit->early_includes = system_includes(unit);
    }
}

static void read_other_views(Unit *unit, Module *module)
{
    const Views views = other_views(unit);
    EACH(view, views) {
        /* Code may well refuse to compile for an architecture that it is never built for. */
        const size_t mark = diagnostics_mark();
        Module other = {0};
        unit->view = *view;
        read_view(unit, &other, false);
        diagnostics_discard_since(mark);
        merge_view(module, &other, *view);
    }
}

void parse_input(const Options *options, Module *module)
{
    *module = (Module){0};
    Unit unit = {.options = options, .view = first_view(options)};
    if (!read_source(options->input, &unit.source))
        return;
    start_watchdog(options->input);
    if (read_first_view(&unit, module) == READ)
        read_other_views(&unit, module);
    else /* The errors say why code could not be seen. */
        EACH(kernel, module->kernels)
            kernel->effects[EFFECT_UNSEEN].count = 0;
    close_unit(&unit);
    stop_watchdog();
    if (!module->kernels.count && !module->symbols.count && !has_errors_since(0))
        warn_at(WARNING_EMPTY_INPUT, (Location){.file = options->input},
                "no function here is marked '#pragma kgen kernel' or '#pragma kgen team'");
}
