#include "clang/prepare/plain_c.h"

#include "clang/includes.h"
#include "clang/invocation.h"
#include "clang/prepare/duplicates.h"

#include <string.h>

/* The generated header does not exist yet, and kgen's <omp.h> has only the usual functions. */
static bool is_expected(const Unit *unit, const char *error)
{
    const char *name = quoted_after(error, "'");
    const bool is_undeclared = strstr(error, "undeclared") || strstr(error, "implicit decl");
    return is_undeclared && (starts_with(name, "omp_") ||
                             (includes_own_header(unit) &&
                              (ends_with(name, "_launch") || ends_with(name, "_upload") ||
                               ends_with(name, "_download") || ends_with(name, "_kgen_info"))));
}

static bool is_on_host(const Items *items, HostFunctions functions, const CompilerError *error)
{
    const UserFile *file = map_get(&items->files->by_path, error->path);
    const Item *item = file ? item_at(items, file, error->offset) : NULL;
    if (!item)
        return true;
    if (!item->is_on_host)
        return false;
    /* A body may call what only a device has. Any other error may have hidden a variable. */
    const bool is_call =
        strstr(error->text, "undeclared function") || strstr(error->text, "implicit decl");
    return !is_in_spans(holes_on_host(items, item, functions), error->offset) ||
           !(is_call || item->is_on_device);
}

/* After an error, libclang may have passed over a whole definition. */
static Reason first_unread_block(const Items *items)
{
    const UserFile *input = items->files->all.items;
    for (size_t n = 0; n < input->source->tokens.count; n++) {
        const Token *token = &input->source->tokens.items[n];
        if (equal(token->text, "{") && is_code(input, n) && !item_at(items, input, token->start))
            return (Reason){"this block belongs to no declaration",
                            locate(input->source, token->start)};
    }
    return (Reason){0};
}

Reason first_error_on_host(const Items *items, HostFunctions functions)
{
    Unit *unit = items->files->unit;
    const CompilerErrors errors = collect_compiler_errors(unit);
    EACH(error, errors)
        if (!is_expected(unit, error->text) && is_on_host(items, functions, error))
            return (Reason){error->text,
                            location_at(unit, clang_getDiagnosticLocation(error->diagnostic))};
    return first_unread_block(items);
}

typedef struct {
    const Items *items;
    HostFunctions functions;
    Map names; /* of the macros that differ between the compilers */
    Reason found;
} Search;

static const char *differing_name(const Search *search, Strings words)
{
    words = with_macro_words(search->items, words);
    EACH(word, words)
        if (map_get(&search->names, *word) ||
            is_one_of(*word, "__CUDACC* __NVCC__ __HIP__ __HIPCC__ __HIP_PLATFORM* CUDART_VERSION"))
            return *word;
    return NULL;
}

/* A function that both sides have may well test those macros. */
static bool is_host_code(const Search *search, const UserFile *file, size_t offset)
{
    const Item *item = item_at(search->items, file, offset);
    if (!item || item->is_on_device ||
        is_in_spans(holes_on_host(search->items, item, search->functions), offset))
        return false;
    bool is_code = file == search->items->files->all.items;
    EACH(cursor, item->cursors)
        is_code |= is_definition(*cursor) && clang_getCursorLinkage(*cursor) == CXLinkage_External;
    return is_code;
}

static void search_conditions(Search *search, const UserFile *file)
{
    const Source *source = file->source;
    int depth = 0;
    int differing_depth = 0; /* of the outermost open group that differs; or 0 */
    for (size_t n = 0; n < source->tokens.count && !search->found.text; n++) {
        const Token *token = &source->tokens.items[n];
        const char *directive = token->opens_directive ? token_text(source, n + 1) : "";
        depth += starts_with(directive, "if");
        if (!differing_depth && is_one_of(directive, "if* elif*") &&
            differing_name(search, texts_between(source, n + 2, directive_end(source, n))))
            differing_depth = depth;
        if (differing_depth && equal(directive, "define"))
            map_put(&search->names, token_text(source, n + 2), search);
        if (differing_depth && !token->is_in_directive && is_host_code(search, file, token->start))
            search->found =
                (Reason){"it depends on which compiler reads it", locate(source, token->start)};
        if (equal(directive, "endif") && depth-- == differing_depth)
            differing_depth = 0;
    }
}

static void search_words(Search *search, const Item *item)
{
    const Source *source = item->file->source;
    const Strings words =
        names_used(search->items, item->file, item->span,
                   holes_on_host(search->items, item, search->functions), item->cursors);
    const char *name = is_host_code(search, item->file, item->span.start) && item->cursors.count
                           ? differing_name(search, words)
                           : NULL;
    /* An attribute shows a device mark as this parse expanded the macros, not in all their
     * branches. */
    EACH(cursor, item->cursors)
        if (has_child(*cursor, CXCursor_AnnotateAttr))
            name = name_of(*cursor);
    if (!item->is_on_device &&
        (strings_contain(words, "alias") || strings_contain(words, "__alias__")) &&
        item->cursors.count && clang_Cursor_hasAttrs(item->cursors.items[0]))
        search->found = (Reason){"an alias must be in one object with its target",
                                 locate(source, item->span.start)};
    if (name)
        search->found = (Reason){format("it uses '%s', which needs a GPU's compiler", name),
                                 locate(source, item->span.start)};
}

/* The device's copy must be able to turn the definition into a declaration. */
static void search_variables(Search *search, const Item *item)
{
    const UserFiles *files = search->items->files;
    const Strings written = words_of(code_on_one_line(item->file, item->span));
    EACH(cursor, item->cursors)
        if (cursor->kind == CXCursor_VarDecl &&
            (!is_written_out(files, clang_getCursorLocation(*cursor)) ||
             clang_isConstQualifiedType(type_of(*cursor)) ||
             (clang_Cursor_getStorageClass(*cursor) == CX_SC_Static &&
              !strings_contain(written, "static"))))
            search->found = (Reason){"kernels use this variable, but its declaration comes from a "
                                     "macro or also declares constants",
                                     location_of(files->unit, *cursor)};
}

Reason obstacle_to_split(const Items *items, HostFunctions functions)
{
    const Unit *unit = items->files->unit;
    Search search = {.items = items, .functions = functions};
    EACH(include, unit->parsed.includes)
        if (include->is_written_by_user &&
            (is_toolkit_header(include->name) || starts_with(include->name, "kgen/device")) &&
            include->is_system)
            return (Reason){"it includes a header for a GPU's compiler",
                            location_of(unit, include->cursor)};
    for (size_t n = items->files->all.count; n--;)
        search_conditions(&search, &items->files->all.items[n]);
    EACH(item, items->all) {
        if (!search.found.text && item->is_on_host)
            search_words(&search, item);
        if (!search.found.text && shares_variable(item))
            search_variables(&search, item);
    }
    return search.found.text ? search.found : first_unsafe_duplicate(items, functions);
}
