/* Reads INPUT as often as it takes: again for each round of questions to the compiler, again with
 * the vendor's toolkit if INPUT needs it, and again for each architecture that it tells apart. */
#include "parse/parse.h"

#include "parse/includes.h"
#include "parse/invocation.h"
#include "parse/reading.h"
#include "parse/views.h"
#include "parse/watchdog.h"
#include "support/files.h"

enum { MOST_PRAGMAS = 10000, MOST_ROUNDS = 24 };

typedef enum { READ, READ_NEEDS_TOOLKIT, READ_FAILED } Outcome;

/* A macro that is defined after a function would otherwise rewrite its wrapper. */
static void find_shadowing_macros(const Unit *unit, Module *module)
{
    EACH(kernel, module->kernels)
        EACH(parameter, kernel->parameters)
            if (map_get(&unit->parsed.macros, parameter->name))
                strings_add_once(&module->shadowing_macros, parameter->name);
}

static Cursors code_of(const CallGraph *graph)
{
    Cursors code = {0};
    EACH(function, graph->functions)
        if (!(*function)->implicit && !(*function)->is_library)
            PUSH(code, (*function)->cursor);
    return code;
}

/* True if declarations are missing that a toolkit might have. */
static bool analyse(Unit *unit, Module *module)
{
    *module = (Module){.text = unit->source.text,
                       .length = unit->source.length,
                       .is_c = equal(path_extension(unit->source.path), ".c")};
    const CompilerErrors errors = collect_compiler_errors(unit);
    CallGraph graph = {.unit = unit, .errors = &errors};
    Reader reader = {.unit = unit, .graph = &graph, .module = module};
    const MarkedList marked = find_pragmas(unit, module);
    if (marked.count > MOST_PRAGMAS)
        error_at(marked.items[MOST_PRAGMAS].pragma.where,
                 "this file has more than the limit of %d kernels", MOST_PRAGMAS);
    else
        EACH(one, marked)
            read_marked(&reader, one);
    if (unit->options->backend->is_gpu)
        add_device_marks(&reader);
    find_extern_shared(&reader);
    find_shadowing_macros(unit, module);
    follow_includes(unit, module);
    if (module->is_c)
        check_c_meaning(unit);
    return report_compiler_errors(&errors, unit, code_of(&graph));
}

static Outcome read_view(Unit *unit, Module *module, bool may_switch)
{
    const size_t mark = diagnostics_mark();
    for (int round = 0; round < MOST_ROUNDS; round++) {
        diagnostics_discard_since(mark);
        if (!parse_unit(unit))
            return READ_FAILED;
        if (may_switch && (includes_toolkit(unit) || analyse(unit, module)))
            return READ_NEEDS_TOOLKIT;
        if (!may_switch)
            analyse(unit, module);
        if (!has_pending_questions(unit))
            return READ;
    }
    error_at((Location){.file = unit->source.path},
             "class templates nest deeper than the limit of %d", MOST_ROUNDS);
    return READ_FAILED;
}

static bool read_first_view(Unit *unit, Module *module)
{
    const size_t mark = diagnostics_mark();
    const Outcome outcome = read_view(unit, module, toolkit_folder(unit->options->backend) != NULL);
    if (outcome != READ_NEEDS_TOOLKIT)
        return outcome == READ;
    diagnostics_discard_since(mark);
    unit->early_includes = system_includes(unit);
    unit->uses_toolkit = true;
    return read_view(unit, module, false) == READ;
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
    if (read_first_view(&unit, module))
        read_other_views(&unit, module);
    close_unit(&unit);
    stop_watchdog();
    if (!module->kernels.count && !module->symbols.count && !has_errors_since(0))
        warn_at(WARNING_NO_KERNELS, (Location){.file = options->input},
                "no function here is marked '#pragma kgen kernel' or '#pragma kgen team'");
}
