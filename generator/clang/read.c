/* Parses INPUT as often as needed. From the innermost loop to the outermost, it parses again:
 *
 *     read_target()         for new probes, changed headers and C's conversions
 *     read_first_target()   with a fuller prelude, if INPUT does not compile with this one
 *     read_other_targets()  for each other architecture that INPUT tests for
 *
 * read_module() lists the steps that follow each parse. */
#include "clang/read.h"

#include "support/files.h"
#include "clang/built_ins.h"
#include "clang/c/conversions.h"
#include "clang/c/syntax.h"
#include "clang/clashes.h"
#include "clang/complex.h"
#include "clang/declarations.h"
#include "clang/header_copies.h"
#include "clang/includes.h"
#include "clang/kernels.h"
#include "clang/lane_loops.h"
#include "clang/macros/assumptions.h"
#include "clang/narrow_clamps.h"
#include "clang/own_copies.h"
#include "clang/preludes.h"
#include "clang/prepare/prepare.h"
#include "clang/shared_types.h"
#include "clang/static_locals.h"
#include "clang/symbol_checks.h"
#include "clang/symbols.h"
#include "clang/targets.h"
#include "clang/user_macros.h"
#include "clang/variables.h"
#include "clang/version.h"
#include "clang/watchdog.h"

enum { MOST_PRAGMAS = 10000, MOST_ROUNDS = 24 };

typedef enum {
    READ,
    READ_IN_PART, /* with no error to report, but a fuller prelude may show more */
    READ_WITH_COMPILER_ERRORS,
    READ_FAILED /* or stopped at a loop that must first become a kernel */
} Outcome;

static Cursors code_of(const FunctionTable *table)
{
    Cursors code = {0};
    EACH(definition, table->definitions)
        if (!(*definition)->implicit && !(*definition)->function->is_library)
            PUSH(code, (*definition)->cursor);
    return code;
}

static Program program_of(const FunctionTable *table)
{
    Program program = {.architecture = table->unit->target.architecture};
    EACH(definition, table->definitions)
        PUSH(program.functions, (*definition)->function);
    if (table->unit->options->backend->is_gpu)
        list_declarations(table, &program);
    return program;
}

static bool has_failed_probe(const Unit *unit)
{
    EACH(probe, unit->probes)
        if ((*probe)->error)
            return true;
    return false;
}

static Outcome stop_at_loop(Unit *unit, const PragmaSite *loop)
{
    error_at(loop->pragma.where,
             "'#pragma kgen for' must be in an #if branch that the host's compiler takes too");
    unit->has_loop_in_place = true;
    return READ_FAILED;
}

static Outcome read_module(Unit *unit, Module *module)
{
    const size_t mark = diagnostics_mark();
    *module = (Module){.text = unit->source.text,
                       .length = unit->source.length,
                       .lines = unit->source.lines,
                       .is_c = is_c_input(unit)};
    choose_copies(unit);
    FunctionTable functions = {.unit = unit, .errors = collect_compiler_errors(unit)};
    ModuleReader reader = {.unit = unit, .functions = &functions, .module = module};
    const PragmaSites sites = find_pragmas(unit, module, &reader.lane_pragmas);
    EACH(one, reader.lane_pragmas)
        if (one->pragma.directive == DIRECTIVE_FOR)
            return stop_at_loop(unit, one);
    const HeaderPragmas elsewhere = sites.count ? (HeaderPragmas){0} : find_header_pragmas(unit);
    EACH(one, elsewhere)
        if (!module->marked_in_header.file && one->tokens.count > 1 &&
            is_one_of(one->tokens.items[1].text, "kernel team"))
            module->marked_in_header = one->tokens.items->where;
    functions.directives = index_directives(unit);
    read_symbols(&reader, sites);
    if (sites.count > MOST_PRAGMAS)
        error_at(sites.items[MOST_PRAGMAS].pragma.where,
                 "this file has more than the limit of %d kernels; split it", MOST_PRAGMAS);
    else
        EACH(one, sites)
            read_pragma_site(&reader, one);
    if (!has_errors_since(mark))
        check_lane_pragmas(&reader);
    check_symbol_uses(&reader);
    check_static_locals(&reader);
    EACH(edit, functions.edits)
        PUSH(module->edits, *edit);
    PUSH(module->programs, program_of(&functions));
    if (unit->options->backend->is_gpu) {
        mark_tables(&reader);
        check_clashes(&reader);
    }
    keep_clause_constants(&reader, sites);
    find_extern_shared(&reader);
    list_user_macros(unit, module);
    follow_includes(unit, module);
    check_complex(unit);
    module->has_complex = unit->complex.is_respelled;
    module->complex_converts_to_real = unit->complex.converts_to_real;
    if (module->is_c) {
        check_c_syntax(unit);
        adapt_c_syntax(unit, module);
    }
    const bool has_errors = report_compiler_errors(functions.errors, unit, code_of(&functions));
    const Outcome outcome =
        has_errors || (has_errors_since(mark) && has_failed_probe(unit)) ? READ_WITH_COMPILER_ERRORS
        : may_hide_code(unit, functions.errors, code_of(&functions))     ? READ_IN_PART
                                                                         : READ;
    /* A failed parse may wrongly see a value as narrow, and that must not cause a header to be
     * copied. */
    if (outcome == READ || !unit->target.is_first) {
        unit->find_widths(module->programs.items[0].functions);
        protect_narrow_clamps(&functions);
    }
    keep_own_copies(&functions);
    EACH(edit, unit->parsed.edits)
        PUSH(module->edits, *edit);
    copy_headers(unit, module);
    return outcome;
}

static Outcome read_target(Unit *unit, Module *module, bool stops_at_errors)
{
    const size_t mark = diagnostics_mark();
    for (int round = 0; round < MOST_ROUNDS; round++) {
        diagnostics_discard_since(mark);
        const size_t changes = unit->headers.changes;
        const Outcome outcome = parse_unit(unit) ? read_module(unit, module) : READ_FAILED;
        if (outcome != READ_FAILED &&
            (unit->headers.changes != changes || (unit->target.is_first && respell_complex(unit))))
            continue;
        if (outcome != READ_FAILED && revise_guesses(unit, outcome == READ_WITH_COMPILER_ERRORS))
            continue;
        const bool stops = outcome != READ && stops_at_errors;
        if (outcome != READ_FAILED && !stops && has_pending_probes(unit))
            continue;
        if (outcome == READ && !module->is_c && convert_as_cxx(unit, module))
            continue;
        if (outcome == READ_FAILED || !module->is_c ||
            !convert_as_c(unit, outcome == READ ? module : NULL, stops))
            return outcome;
    }
    error_at((Location){.file = unit->source.path},
             "kgen gives up after parsing this file %d times; the usual cause is class templates "
             "that nest deeper than that",
             MOST_ROUNDS);
    return READ_FAILED;
}

static Outcome read_first_target(Unit *unit, Module *module)
{
    const size_t mark = diagnostics_mark();
    for (unit->prelude = first_prelude(unit);; unit->prelude = fuller_prelude(unit)) {
        const bool is_fullest = fuller_prelude(unit) == unit->prelude;
        const Outcome outcome = read_target(unit, module, !is_fullest);
        if (is_fullest || outcome == READ_FAILED || (outcome == READ && !prefers_toolkit(unit)))
            return outcome;
        diagnostics_discard_since(mark);
        unit->early_includes = system_includes(unit);
        unit->is_written_for_hip = module->is_written_for_hip;
    }
}

static void read_other_targets(Unit *unit, Module *module)
{
    RawSources *sources = find_assumptions(unit, module);
    Targets targets = other_targets(unit, users_texts(unit));
    /* Most files need no other target, whatever their kernels reach. */
    if (targets.count) {
        Strings reached = {0};
        PUSH(reached, find_reached_words(sources, module));
        PUSH(reached, join(unit->options->parse_flags, " "));
        targets = other_targets(unit, reached);
    }
    EACH(target, targets) {
        const size_t mark = diagnostics_mark();
        const bool had_errors = has_errors_since(0);
        Module other = {0};
        unit->target = *target;
        const Outcome outcome = read_target(unit, &other, false);
        if (outcome != READ_FAILED)
            find_assumptions(unit, &other);
        /* Code may well refuse to compile for an architecture that it is never built for. Where it
         * does compile, kgen's own refusals stand. */
        if (outcome != READ || had_errors || !has_errors_since(mark))
            diagnostics_discard_since(mark);
        merge_target(module, &other, *target);
        merge_shared_types(module, &other);
    }
}

/* False if they must be read again: a change to a header drops the edits of the earlier targets. */
static bool read_all_targets(Unit *unit, Module *module)
{
    unit->target = first_target(unit->options);
    if (read_first_target(unit, module) != READ) {
        module->has_compiler_errors = true;
        return true;
    }
    const size_t changes = unit->headers.changes;
    const bool had_edits = has_header_edits(unit);
    read_other_targets(unit, module);
    return unit->headers.changes == changes || !(had_edits || has_header_edits(unit));
}

static void read_prepared(Unit *unit, Module *module)
{
    const size_t mark = diagnostics_mark();
    while (!read_all_targets(unit, module))
        diagnostics_discard_since(mark);
    add_c_conversions(unit, module);
    module->host_source = unit->preparation.host_source;
    EACH(dependency, unit->preparation.dependencies)
        PUSH(module->dependencies, *dependency);
    close_unit(unit);
}

/* `original` has not been parsed. Returns what clang/prepare did to it. */
static Preparation prepare_and_read(const Unit *original, bool may_split, Module *module)
{
    const size_t mark = diagnostics_mark();
    Unit unit = *original;
    *module = (Module){0};
    const Prepared prepared = is_c_input(&unit) ? prepare_as_c(&unit, may_split) : PREPARED_NOTHING;
    if (prepared != PREPARATION_FAILED)
        read_prepared(&unit, module);
    if (prepared != PREPARED_NOTHING || !unit.has_loop_in_place)
        return unit.preparation;
    diagnostics_discard_since(mark);
    *module = (Module){0};
    const Reason not_c = unit.preparation.not_c;
    unit = *original;
    unit.preparation.not_c = not_c;
    if (prepare_as_cxx(&unit) != PREPARATION_FAILED)
        read_prepared(&unit, module);
    return unit.preparation;
}

/* Tries again without splitting off the host code, because the split may have removed something
 * that device code needs. True if that gives no error. */
static bool read_whole_instead(const Unit *original, size_t mark, Module *module)
{
    diagnostics_discard_since(mark);
    prepare_and_read(original, false, module);
    if (!has_errors_since(mark))
        return true;
    diagnostics_discard_since(mark);
    return false;
}

static void warn_of_empty_input(const char *input, Location header)
{
    warn_at(WARNING_EMPTY_INPUT, (Location){.file = input},
            "no function here is marked '#pragma kgen kernel' or '#pragma kgen team'");
    if (!header.file)
        return;
    note_at(header, "'%s' has pragmas, but only those of the input itself count", header.file);
    note_at(
        header,
        "make '%s' the input; or declare each function again in '%s', and move its pragma there",
        header.file, input);
}

void read_input(const Options *options, WidthFinder *find_widths, Module *module)
{
    *module = (Module){0};
    Unit original = {.options = options, .find_widths = find_widths};
    if (!check_libclang_version() || !read_source(options->input, &original.source))
        return;
    start_watchdog(options->input);
    const size_t mark = diagnostics_mark();
    const Preparation done = prepare_and_read(&original, options->host_source != NULL, module);
    if (done.host_source && module->has_compiler_errors &&
        !read_whole_instead(&original, mark, module))
        prepare_and_read(&original, true, module);
    if (options->host_source && done.not_c.text && has_errors_since(mark) &&
        (module->has_compiler_errors || !module->text))
        note_at(done.not_c.where,
                "the host code is compiled as C++ too, since it is not plain C: %s",
                done.not_c.text);
    stop_watchdog();
    if (!module->kernels.count && !module->symbols.count && !has_errors_since(0))
        warn_of_empty_input(options->input, module->marked_in_header);
}
