#include "clang/in_place/host_functions.h"

#include "support/files.h"
#include "clang/in_place/bounds.h"
#include "clang/in_place/captures.h"
#include "clang/in_place/clause_names.h"
#include "clang/in_place/repeated.h"
#include "clang/in_place/texts.h"
#include "clang/in_place/uses.h"
#include "clang/prepare/names.h"
#include "clang/symbols.h"

#include <ctype.h>

static void add_meaning(HostFunction *function, CXCursor declaration)
{
    Cursors *known = map_get(&function->meanings, name_of(declaration));
    if (!known)
        map_put(&function->meanings, name_of(declaration), known = NEW(Cursors));
    PUSH(*known, declaration);
}

static void index_tree(HostFunction *function, const Node *node, Map *loops)
{
    const Unit *unit = function->files->unit;
    const CXCursor named = variable_named(node);
    if (!is_null(named)) {
        Nodes *mentions = cursor_map_get(&function->mentions, named);
        if (!mentions && !is_automatic(named))
            add_meaning(function, named);
        if (!mentions)
            cursor_map_put(&function->mentions, named, mentions = NEW(Nodes));
        PUSH(*mentions, node);
    }
    if (clang_isDeclaration(node->kind))
        add_meaning(function, node->cursor);
    if (node->kind == CXCursor_ForStmt)
        map_put(loops, format("%zu", span_of(unit, node->cursor).start), (void *)node);
    if (node->is_cut_short)
        error_at(location_of(unit, node->cursor),
                 "this nests too deeply for a function that holds '#pragma kgen for'");
    EACH(child, node->children)
        index_tree(function, *child, loops);
}

/* Its wrappers are global, so a function that is not gets the file's name in front. */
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

/* Why a loop there cannot be outlined; or NULL. */
static const char *place_fault(const HostFunction *function, const Nest *nest, const Node *root)
{
    const CXCursor cursor = function->tree->cursor;
    if (function->nests.count &&
        nest->marked->loop < function->nests.items[function->nests.count - 1].span.end)
        return "another loop under '#pragma kgen for'; use collapse(2) on that one, or "
               "'#pragma kgen lanes' here";
    if (has_device_mark(cursor) || is_kernel_entry(cursor))
        return "device code; use '#pragma kgen lanes' there";
    for (CXCursor scope = cursor; is_function(scope) || is_class(scope);
         scope = clang_getCursorSemanticParent(scope))
        if (template_head(scope, false))
            return "a template; move its body into a kernel, and name each instance()";
    for (; root && root->parent; root = root->parent)
        if (root->kind == CXCursor_LambdaExpr || is_class(root->cursor))
            return "a lambda or a local class; move it into a function";
    return root ? NULL : "code that libclang cannot read";
}

static void check_context(const HostFunction *function, const Nest *nest, const Node *node)
{
    const Unit *unit = function->files->unit;
    const CXCursor named = clang_getCursorReferenced(node->cursor);
    const bool is_own_member = node->kind == CXCursor_MemberRefExpr && !node->children.count;
    const bool is_bare_name = (node->kind == CXCursor_DeclRefExpr && !node->children.count) ||
                              (node->kind == CXCursor_TypeRef && !is_class(named));
    CXCursor scope = clang_getCursorSemanticParent(named);
    scope = scope.kind == CXCursor_EnumDecl ? clang_getCursorSemanticParent(scope) : scope;
    const bool is_of_class =
        !function->is_c && is_bare_name && is_class(scope) &&
        is_same_entity(scope, clang_getCursorSemanticParent(function->tree->cursor));
    if (node->kind == CXCursor_CXXThisExpr ||
        ((is_own_member || is_of_class) && is_null(variable_named(node)))) {
        error_at(location_of(unit, node->cursor),
                 "the kernel of this loop is no member of the class, so it cannot use '%s'",
                 node->kind == CXCursor_CXXThisExpr ? "this" : name_of(named));
        note_at(nest->loop->where, "name data members without 'this->', and call free functions");
    }
    EACH(child, node->children)
        check_context(function, nest, *child);
}

static void check_entries(const HostFunction *function, const Node *node)
{
    if (node->kind == CXCursor_GotoStmt && !nest_around(function, node)) {
        const Node label = {.cursor = clang_getCursorReferenced(last_child(node)->cursor)};
        if (nest_around(function, &label))
            error_at(location_of(function->files->unit, node->cursor),
                     "this 'goto' would enter a loop halfway, but its iterations run at once");
    }
    EACH(child, node->children)
        check_entries(function, *child);
}

static void add_nest(HostFunction *function, const Marked *marked, const Map *loops, Map *counts)
{
    const Pragma *pragma = &marked->pragma;
    const Clause *name = find_clause(pragma, CLAUSE_NAME);
    Nest nest = {.marked = marked, .loop = NEW(OutlinedLoop)};
    *nest.loop = (OutlinedLoop){.name = default_name(function, counts),
                                .where = pragma->where,
                                .has_stream = find_clause(pragma, CLAUSE_STREAM) != NULL,
                                .has_status = find_clause(pragma, CLAUSE_STATUS) != NULL};
    if (name)
        nest.loop->name = name->arguments.items[0].text;
    const Node *root = map_get(loops, format("%zu", marked->loop));
    const char *fault = place_fault(function, &nest, root);
    if (fault)
        error_at(pragma->where, "'#pragma kgen for' cannot stand in %s", fault);
    else if (read_nest(function, root, &nest))
        PUSH(function->nests, nest);
}

static void analyse(HostFunction *function)
{
    const size_t mark = diagnostics_mark();
    check_entries(function, function->tree);
    EACH(nest, function->nests) {
        check_context(function, nest, nest->body);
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

static const CursorMap *find_symbols(const Unit *unit, MarkedList marked)
{
    CursorMap *symbols = NEW(CursorMap);
    const Cursors variables = marked_variables(unit, marked);
    EACH(variable, variables)
        cursor_map_put(symbols, *variable, symbols);
    return symbols;
}

HostFunctions read_host_functions(UserFiles *files, MarkedList loops, MarkedList marked, bool is_c)
{
    const Unit *unit = files->unit;
    const CursorMap *symbols = find_symbols(unit, marked);
    HostFunctions functions = {0};
    Map counts = {0};
    size_t next = 0;
    EACH(cursor, unit->parsed.functions) {
        const Span span = is_in_input(unit, *cursor) ? span_of(unit, *cursor) : (Span){0};
        if (next == loops.count || loops.items[next].loop >= span.end ||
            loops.items[next].loop < span.start)
            continue;
        const size_t mark = diagnostics_mark();
        HostFunction function = {files, is_c, symbols, tree_of(*cursor), .span = span};
        Map all_loops = {0};
        index_tree(&function, function.tree, &all_loops);
        for (; next < loops.count && loops.items[next].loop < span.end; next++)
            add_nest(&function, &loops.items[next], &all_loops, &counts);
        if (!has_errors_since(mark))
            analyse(&function);
        PUSH(functions, function);
    }
    if (next < loops.count)
        error_at(loops.items[next].pragma.where, "this loop is in no function that kgen can read");
    return functions;
}

static bool is_for_next_loop(const Source *source, size_t directive)
{
    for (size_t n = directive + 2; n < directive_end(source, directive); n++)
        if (is_one_of(token_text(source, n), "for loop simd unroll nounroll ivdep kernels"))
            return true;
    return false;
}

void splice_launches(const HostFunction *function, Splices *splices, bool is_in_cxx)
{
    const Source *source = &function->files->unit->source;
    EACH(nest, function->nests) {
        size_t start = nest->marked->span.start;
        for (size_t n = token_from(source, start); n-- && source->tokens.items[n].is_in_directive;)
            if (opens_directive(source, n, "pragma") && is_for_next_loop(source, n))
                start = source->tokens.items[n].start;
        splice(splices, (Span){start, nest->span.start}, "");
        splice(splices, nest->span, launch_of(function, nest, is_in_cxx));
    }
}
