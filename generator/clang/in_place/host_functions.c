#include "clang/in_place/host_functions.h"

#include "support/files.h"
#include "clang/in_place/bounds.h"
#include "clang/in_place/captures.h"
#include "clang/in_place/clause_names.h"
#include "clang/in_place/outlining.h"
#include "clang/in_place/repeated.h"
#include "clang/in_place/surroundings.h"
#include "clang/in_place/uses.h"
#include "clang/in_place/variable_summaries.h"
#include "clang/symbols.h"

#include <ctype.h>

static void add_meaning(HostFunction *function, CXCursor declaration)
{
    Cursors *known = map_get(&function->declarations_by_name, name_of(declaration));
    if (!known)
        map_put(&function->declarations_by_name, name_of(declaration), known = NEW(Cursors));
    PUSH(*known, declaration);
}

static void index_tree(HostFunction *function, const Node *node, Map *loops)
{
    const Unit *unit = function->files->unit;
    const CXCursor named = variable_named(node);
    if (!is_null(named)) {
        VariableSummary *summary = summary_of(function, named);
        if (!summary->mentions.count && !is_automatic(named))
            add_meaning(function, named);
        PUSH(summary->mentions, node);
    }
    if (clang_isDeclaration(node->kind))
        add_meaning(function, node->cursor);
    if (node->kind == CXCursor_ForStmt)
        map_put(loops, format("%zu", span_of(unit, node->cursor).start), (void *)node);
    if (node->is_cut_short)
        error_at(location_of(unit, node->cursor),
                 "this code nests too deeply for a function with '#pragma kgen for'; move it to "
                 "another function");
    EACH(child, node->children)
        index_tree(function, *child, loops);
}

/* As in relax_loop1. Wrappers have external linkage, so the name of a static function, or of one in
 * a namespace, gets the file's name in front. */
static const char *default_name(const HostFunction *function, Map *counts)
{
    const CXCursor cursor = function->tree->cursor;
    const CXCursor scope = clang_getCursorSemanticParent(cursor);
    char *name = format("%s", name_of(cursor));
    if (is_class(scope))
        name = format("%s_%s", name_of(scope), name);
    else if (clang_getCursorLinkage(cursor) != CXLinkage_External ||
             scope.kind == CXCursor_Namespace)
        name = format("%s_%s",
                      path_without_extension(path_name(function->files->unit->source.path)), name);
    for (char *at = name; *at; at++)
        *at = isalnum((unsigned char)*at) ? *at : '_';
    int *count = map_get(counts, name);
    if (!count)
        map_put(counts, name, count = NEW(int));
    return format("%s%s_loop%d", isdigit((unsigned char)*name) ? "x" : "", name, ++*count);
}

static void add_nest(HostFunction *function, const PragmaSite *site, const Map *loops, Map *counts)
{
    const Pragma *pragma = &site->pragma;
    const Clause *name = find_clause(pragma, CLAUSE_NAME);
    Nest nest = {.site = site, .loop = NEW(OutlinedLoop)};
    *nest.loop = (OutlinedLoop){.name = default_name(function, counts),
                                .where = pragma->where,
                                .has_stream = find_clause(pragma, CLAUSE_STREAM) != NULL,
                                .has_status = find_clause(pragma, CLAUSE_STATUS) != NULL};
    if (name)
        nest.loop->name = name->arguments.items[0].text;
    const Node *root = map_get(loops, format("%zu", site->loop));
    if (check_place(function, site, root) && read_nest(function, root, &nest))
        PUSH(function->nests, nest);
}

static void analyse(HostFunction *function)
{
    const size_t mark = diagnostics_mark();
    check_surroundings(function);
    if (has_errors_since(mark))
        return;
    EACH(nest, function->nests) {
        find_repeated(function, nest);
        find_captures(function, nest);
        check_clause_names(function, nest);
        check_repeated_names(function, nest);
        check_bounds(function, nest);
    }
    if (!has_errors_since(mark))
        EACH(nest, function->nests)
            check_private_captures(function, nest);
}

static const CursorMap *find_symbols(const Unit *unit, PragmaSites sites)
{
    CursorMap *symbols = NEW(CursorMap);
    const Cursors variables = marked_variables(unit, sites);
    EACH(variable, variables)
        cursor_map_put(symbols, *variable, symbols);
    return symbols;
}

HostFunctions read_host_functions(UserFiles *files, PragmaSites loops, PragmaSites sites, bool is_c)
{
    const Unit *unit = files->unit;
    const CursorMap *symbols = find_symbols(unit, sites);
    HostFunctions functions = {0};
    Map counts = {0};
    size_t next = 0;
    EACH(cursor, unit->parsed.functions) {
        const Span span = is_in_input(unit, *cursor) ? span_of(unit, *cursor) : (Span){0};
        if (next == loops.count || loops.items[next].loop >= span.end ||
            loops.items[next].loop < span.start)
            continue;
        const size_t mark = diagnostics_mark();
        HostFunction function = {
            files, is_c, symbols, tree_of(*cursor), .span = span, .variables = NEW(CursorMap)};
        Map all_loops = {0};
        index_tree(&function, function.tree, &all_loops);
        for (; next < loops.count && loops.items[next].loop < span.end; next++)
            add_nest(&function, &loops.items[next], &all_loops, &counts);
        if (!has_errors_since(mark))
            analyse(&function);
        PUSH(functions, function);
    }
    if (next < loops.count)
        error_at(loops.items[next].pragma.where,
                 "this loop is not inside a function that kgen can read");
    return functions;
}

void splice_launches(const HostFunction *function, Splices *splices, bool is_in_cxx)
{
    const Source *source = &function->files->unit->source;
    EACH(nest, function->nests) {
        splice(splices, (Span){first_pragma_of(source, nest), nest->span.start}, "");
        splice(splices, nest->span, launch_of(function, nest, is_in_cxx));
    }
}
