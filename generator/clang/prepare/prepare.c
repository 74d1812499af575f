#include "clang/prepare/prepare.h"

#include "support/files.h"
#include "clang/header_copies.h"
#include "clang/in_place/outlining.h"
#include "clang/includes.h"
#include "clang/preludes.h"
#include "clang/prepare/arrays.h"
#include "clang/prepare/names.h"
#include "clang/prepare/plain_c.h"
#include "clang/prepare/split.h"
#include "clang/targets.h"

#include <string.h>

typedef struct {
    PragmaSites sites, loops;
} Pragmas;

static Pragmas read_pragmas(Unit *unit)
{
    Module unused = {0};
    PragmaSites before_loops = {0};
    Pragmas pragmas = {.sites = find_pragmas(unit, &unused, &before_loops)};
    EACH(one, before_loops)
        if (one->pragma.directive == DIRECTIVE_FOR)
            PUSH(pragmas.loops, *one);
    return pragmas;
}

static void describe_variables(const UserFiles *files, const Nest *nest)
{
    EACH(derived, nest->derived)
        PUSH(nest->loop->variables, {.name = derived->name, .where = nest->loop->where});
    EACH(capture, nest->captures) {
        OuterVariable outer = capture->outer;
        outer.spelling = renamed_text(files, capture->parameter);
        PUSH(nest->loop->variables, outer);
    }
}

static bool has_directive(const Source *source, Span span)
{
    for (size_t n = token_from(source, span.start); n < token_from(source, span.end); n++)
        if (opens_directive(source, n, "define") || opens_directive(source, n, "undef"))
            return true;
    return false;
}

/* A loop's kernel goes before the declaration that holds its function. If that is a class, it goes
 * after it, where the class is complete, unless a macro changes inside the class. */
static size_t place_for_kernels(const UserFile *input, const HostFunction *function)
{
    const Declaration *holder = function->nests.items[0].site->declaration;
    const size_t next = token_from(input->source, holder->span.end);
    if (is_class(holder->cursor) && equal(token_text(input->source, next), ";") &&
        !has_directive(input->source, holder->span))
        return input->source->tokens.items[next].end;
    return with_leading_words(input, holder->span.start);
}

static void add_first_line(UserFile *file, const char *text)
{
    Draft *draft = NEW(Draft);
    const size_t start = byte_order_mark_length(file->source->text);
    draft_line(draft, 1, text);
    PUSH(file->splices, {.span = {start, start}, .draft = draft});
}

static void splice_kernels(Unit *prepared, UserFiles *files, HostFunctions functions, bool is_split)
{
    UserFile *input = files->all.items;
    Splices kernels = {0};
    Text declarations = {0};
    sort_splices(input->splices);
    EACH(function, functions)
        splice_draft(&kernels, place_for_kernels(input, function), kernels_of(function));
    EACH(kernel, kernels)
        splice_draft(&input->splices, kernel->span.start, kernel->draft);
    EACH(function, functions) {
        if (!is_split)
            splice_launches(function, &input->splices, true);
        EACH(nest, function->nests) {
            describe_variables(files, nest);
            map_put(&prepared->preparation.loops, nest->loop->name, nest->loop);
            text_put(&declarations, format("KGEN_DECLARE_LOOP(%s_kgen_loop) ", nest->loop->name));
        }
    }
    if (declarations.length && !is_split)
        add_first_line(input, text_string(&declarations));
}

static Prepared apply_splices(Unit *prepared, const UserFiles *files)
{
    bool is_changed = false;
    EACH(file, files->all) {
        if (!file->splices.count)
            continue;
        is_changed = true;
        if (file == files->all.items)
            prepared->source = spliced_source(file->source, file->splices);
        else
            replace_header(prepared, spliced_source(file->source, file->splices));
    }
    return is_changed ? PREPARED : PREPARED_NOTHING;
}

static void rewrite_all_arrays(ArrayRewriting *rewriting, const Items *items,
                               HostFunctions functions, bool is_split)
{
    EACH(item, items->all)
        EACH(cursor, item->cursors)
            if (cursor->kind == CXCursor_FunctionDecl && (item->is_on_device || !is_split))
                rewrite_arrays(rewriting, item->file, tree_of(*cursor));
    EACH(function, functions)
        for (size_t n = 0; is_split && n < function->nests.count; n++)
            rewrite_arrays(rewriting, items->files->all.items, function->nests.items[n].body);
}

static bool passes_rows(HostFunctions functions)
{
    EACH(function, functions)
        EACH(nest, function->nests)
            EACH(capture, nest->captures)
                if (capture->lengths.count)
                    return true;
    return false;
}

static bool has_loop_on_device(const Items *items, HostFunctions functions)
{
    EACH(function, functions) {
        const Item *item = item_at(items, items->files->all.items, function->span.end - 1);
        if (item && item->is_on_device)
            return true;
    }
    return false;
}

static Prepared prepare_parsed_c(Unit *prepared, Unit *unit, bool may_split)
{
    Preparation *preparation = &prepared->preparation;
    const size_t mark = diagnostics_mark();
    const Pragmas pragmas = read_pragmas(unit);
    /* The other passes report a faulty pragma too, with whatever else is wrong. */
    if (has_errors_since(mark) && !may_split && !pragmas.loops.count) {
        diagnostics_discard_since(mark);
        return PREPARED_NOTHING;
    }
    UserFiles files = list_files(unit);
    const HostFunctions functions = read_host_functions(&files, pragmas.loops, pragmas.sites, true);
    const Items items = find_items(&files);
    partition_items(&items, pragmas.sites, functions);
    preparation->not_c = first_error_on_host(&items, functions);
    if (preparation->not_c.text) {
        diagnostics_discard_since(mark);
        return PREPARED_NOTHING;
    }
    if (has_errors_since(mark))
        return PREPARATION_FAILED;
    /* check/loops.c refuses a loop in device code, and needs its launch for that. */
    bool is_split = may_split && has_host_code(&items) && !has_loop_on_device(&items, functions);
    if (is_split)
        preparation->not_c = obstacle_to_split(&items, functions);
    is_split &= !preparation->not_c.text;
    preparation->old_names = rename_taken_names(&items, is_split);
    ArrayRewriting rewriting = {.files = &files};
    rewrite_all_arrays(&rewriting, &items, functions, is_split);
    preparation->row_ranks = rewriting.ranks;
    if (is_split) {
        splice_device_side(&items);
        preparation->host_source = host_source(&items, functions);
        Module on_host = {0};
        follow_includes(unit, &on_host);
        EACH(dependency, on_host.dependencies)
            PUSH(preparation->dependencies, *dependency);
    }
    splice_kernels(prepared, &files, functions, is_split);
    if (rewriting.needs_rows || passes_rows(functions))
        add_first_line(files.all.items, "#include <kgen/rows.h>");
    return has_errors_since(mark) ? PREPARATION_FAILED : apply_splices(prepared, &files);
}

Prepared prepare_as_c(Unit *unit, bool may_split)
{
    Arena *lasting = arena_switch(NULL);
    Unit trial = {.options = unit->options, .source = unit->source, .prelude = PRELUDE_C};
    const Prepared outcome =
        parse_unit(&trial) ? prepare_parsed_c(unit, &trial, may_split) : PREPARATION_FAILED;
    close_unit(&trial);
    Arena *scratch = arena_switch(lasting);
    /* Most inputs need nothing, and then this parse should not add to the peak of memory. */
    const bool is_used = outcome != PREPARED_NOTHING || unit->preparation.not_c.text ||
                         unit->preparation.host_source || diagnostics_mark() > 0;
    if (is_used) {
        arena_keep(scratch);
    } else {
        unit->preparation = (Preparation){0};
        arena_free(scratch);
    }
    return outcome;
}

/* The errors in the functions that hold loops. Any of them may have hidden the use of a
 * variable. */
static CompilerErrors errors_near_loops(Unit *unit, Pragmas pragmas)
{
    const CompilerErrors all = collect_compiler_errors(unit);
    CompilerErrors near = {0};
    const Declaration *searched = NULL;
    EACH(loop, pragmas.loops) {
        if (loop->declaration == searched)
            continue;
        searched = loop->declaration;
        const CompilerErrors inside = errors_within(all, unit, searched->cursor);
        EACH(error, inside)
            if (error->kind == ERROR_IN_CODE && !names_launcher(error))
                PUSH(near, *error);
    }
    EACH(error, all)
        if (strstr(error->text, "file not found"))
            PUSH(near, *error);
    return near;
}

static Prepared prepare_parsed_cxx(Unit *prepared, Unit *unit)
{
    const size_t mark = diagnostics_mark();
    const Pragmas pragmas = read_pragmas(unit);
    const CompilerErrors errors = errors_near_loops(unit, pragmas);
    EACH(error, errors)
        report_compiler_error(error, unit);
    if (has_errors_since(mark))
        return PREPARATION_FAILED;
    UserFiles files = list_files(unit);
    const HostFunctions functions =
        read_host_functions(&files, pragmas.loops, pragmas.sites, false);
    if (has_errors_since(mark))
        return PREPARATION_FAILED;
    splice_kernels(prepared, &files, functions, false);
    if (passes_rows(functions))
        add_first_line(files.all.items, "#include <kgen/rows.h>");
    return apply_splices(prepared, &files);
}

Prepared prepare_as_cxx(Unit *unit)
{
    Unit trial = {.options = unit->options,
                  .source = unit->source,
                  .target = first_target(unit->options),
                  .prelude = PRELUDE_LIGHT};
    const size_t mark = diagnostics_mark();
    Prepared outcome = PREPARATION_FAILED;
    while (parse_unit(&trial)) {
        const bool is_fullest = fuller_prelude(&trial) == trial.prelude;
        if (is_fullest || !prefers_toolkit(&trial))
            outcome = prepare_parsed_cxx(unit, &trial);
        if (is_fullest || outcome != PREPARATION_FAILED)
            break;
        diagnostics_discard_since(mark);
        trial.early_includes = system_includes(&trial);
        trial.prelude = fuller_prelude(&trial);
    }
    close_unit(&trial);
    return outcome;
}
