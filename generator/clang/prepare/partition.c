#include "clang/prepare/partition.h"

#include "clang/clashes.h"
#include "clang/in_place/outlining.h"
#include "clang/lower/globals.h"
#include "clang/prepare/declarators.h"
#include "clang/prepare/names.h"
#include "clang/symbols.h"

typedef struct {
    const Items *items;
    bool is_device;
    const Map *captured; /* or NULL: the variables that a loop gets as arguments */
    ItemList queue;
} Reach;

static void add_item_to(Reach *reach, Item *item)
{
    bool *is_reached = !item ? NULL : reach->is_device ? &item->is_on_device : &item->is_on_host;
    if (is_reached && !*is_reached) {
        *is_reached = true;
        PUSH(reach->queue, item);
    }
}

static void add_names(Reach *reach, Strings names)
{
    EACH(name, names) {
        const ItemList *declaring = **name ? map_get(&reach->items->by_name, *name) : NULL;
        const bool is_captured = reach->captured && map_get(reach->captured, *name);
        for (size_t n = 0; declaring && n < declaring->count; n++) {
            const Cursors cursors = declaring->items[n]->cursors;
            if (!is_captured || (cursors.count && cursors.items[0].kind != CXCursor_VarDecl))
                add_item_to(reach, declaring->items[n]);
        }
    }
}

static void add_declaration(Reach *reach, CXCursor cursor)
{
    Strings names = {0};
    PUSH(names, name_of(cursor));
    add_names(reach, names);
}

bool shares_variable(const Item *item)
{
    EACH(cursor, item->cursors)
        if (cursor->kind == CXCursor_VarDecl && is_definition(*cursor) &&
            !clang_isConstQualifiedType(type_of(*cursor)) && !is_marked_for_device(*cursor) &&
            !is_shared(*cursor))
            return item->is_on_device;
    return false;
}

static Spans initialisers_of(const Item *item)
{
    Spans spans = {0};
    EACH(cursor, item->cursors)
        if (!is_null(clang_Cursor_getVarDeclInitializer(*cursor)))
            PUSH(spans, whole_span(item->file, clang_Cursor_getVarDeclInitializer(*cursor)));
    return spans;
}

/* Adds the pragma's constants and combiners. Any other name in it is a parameter's. */
static void add_pragma(Reach *reach, const PragmaSite *site)
{
    EACH(clause, site->pragma.clauses) {
        Strings own = {0};
        EACH(head, clause->head)
            PUSH(own, head->text);
        for (size_t n = 0; n < clause->arguments.count; n++) {
            if (clause_rules[clause->id].form == OF_EXPRESSIONS && clause->id != CLAUSE_STREAM &&
                clause->id != CLAUSE_STATUS)
                PUSH(own, clause->arguments.items[n].text);
            if (combines(clause) && clause->brackets.items[n].length)
                PUSH(own, clause->brackets.items[n].length);
        }
        add_names(reach, with_macro_words(reach->items, words_of(join(own, " "))));
    }
}

static bool is_referred_to(const Node *node, const char *name)
{
    const CXCursor named = clang_getCursorReferenced(node->cursor);
    if ((node->kind == CXCursor_DeclRefExpr || node->kind == CXCursor_TypeRef) &&
        !is_function(clang_getCursorSemanticParent(named)) && equal(name_of(named), name))
        return true;
    EACH(child, node->children)
        if (is_referred_to(*child, name))
            return true;
    return false;
}

/* Adds the names that a part of a host function uses, except those that mean only a local
 * declaration there. */
static void add_part(Reach *reach, const HostFunction *function, const Node *part, Span span)
{
    Cursors own = {0};
    PUSH(own, part->cursor);
    Strings names = names_used(reach->items, function->files->all.items, span, (Spans){0}, own);
    EACH(name, names) {
        const bool is_local = map_get(&function->declarations_by_name, *name) &&
                              map_get(&reach->items->by_name, *name);
        *name = is_local && !is_referred_to(part, *name) ? "" : *name;
    }
    add_names(reach, names);
}

static void add_loop(Reach *reach, const HostFunction *function, const Nest *nest)
{
    const UserFile *input = function->files->all.items;
    Map captured = {0};
    EACH(capture, nest->captures) {
        map_put(&captured, capture->outer.name, capture);
        CXType type = type_of(capture->cursor);
        while (is_pointer_like(type))
            type = pointee_of(type);
        add_names(reach, words_of(declared_as(type, "")));
    }
    reach->captured = &captured;
    add_part(reach, function, nest->body, nest->body_span);
    reach->captured = NULL;
    EACH(level, nest->levels)
        if (level->own_index)
            add_names(reach, with_macro_words(reach->items, words_of(level->counter_value)));
    EACH(statement, nest->repeated)
        add_part(reach, function, *statement, whole_span(input, (*statement)->cursor));
    add_pragma(reach, nest->site);
}

static bool is_written_for_device(const Item *item)
{
    EACH(cursor, item->cursors)
        if (is_marked_for_device(*cursor) || is_kernel_entry(*cursor))
            return true;
    /* A pragma that this parse has skipped. */
    const Source *source = item->file->source;
    const size_t end = item->cursors.count ? 0 : token_from(source, item->span.end);
    for (size_t n = token_from(source, item->span.start); n < end; n++)
        if (opens_directive(source, n, "pragma") && equal(token_text(source, n + 2), "kgen") &&
            !equal(token_text(source, n + 3), "for"))
            return true;
    return false;
}

static void reach_device(const Items *items, PragmaSites sites, HostFunctions functions)
{
    Reach reach = {items, .is_device = true};
    const Cursors symbols = marked_variables(items->files->unit, sites);
    EACH(symbol, symbols)
        add_declaration(&reach, *symbol);
    EACH(one, sites) {
        add_declaration(&reach, one->declaration->cursor);
        add_pragma(&reach, one);
    }
    EACH(function, functions)
        EACH(nest, function->nests)
            add_loop(&reach, function, nest);
    EACH(item, items->all)
        if (is_written_for_device(item))
            add_item_to(&reach, item);
    for (size_t n = 0; n < reach.queue.count; n++) {
        const Item *item = reach.queue.items[n];
        add_names(&reach, names_used(items, item->file, item->span,
                                     shares_variable(item) ? initialisers_of(item) : (Spans){0},
                                     item->cursors));
    }
}

Span body_left_to_device(const Items *items, const Item *item)
{
    const CXCursor function =
        item->cursors.count == 1 ? item->cursors.items[0] : clang_getNullCursor();
    if (!item->is_on_device || item->file != items->files->all.items ||
        function.kind != CXCursor_FunctionDecl || !is_definition(function) ||
        clang_getCursorLinkage(function) != CXLinkage_External ||
        clang_Cursor_isFunctionInlined(function) || is_taken_name(items->files->unit, function))
        return (Span){0};
    const Cursors children = children_of(function);
    const CXCursor body = children.items[children.count - 1];
    return is_written_out(items->files, clang_getCursorLocation(body))
               ? whole_span(item->file, body)
               : (Span){0};
}

static const HostFunction *function_of(const Item *item, HostFunctions functions)
{
    const size_t count = COUNT_SPANS_BEFORE(functions, span, item->span.end);
    const HostFunction *last = count ? &functions.items[count - 1] : NULL;
    return last && last->span.end > item->span.start && item->file == last->files->all.items ? last
                                                                                             : NULL;
}

Spans holes_on_host(const Items *items, const Item *item, HostFunctions functions)
{
    Spans holes = {0};
    const HostFunction *function = function_of(item, functions);
    if (body_left_to_device(items, item).end)
        PUSH(holes, body_left_to_device(items, item));
    for (size_t n = 0; function && n < function->nests.count; n++)
        PUSH(holes, function->nests.items[n].body_span);
    return holes;
}

/* Whether it defines an external name that the device's copy renames. The host must then define it
 * for other files. */
static bool is_renamed_for_linker(const Items *items, const Item *item)
{
    EACH(cursor, item->cursors)
        if (is_definition(*cursor) && clang_getCursorLinkage(*cursor) == CXLinkage_External &&
            is_taken_name(items->files->unit, *cursor))
            return true;
    return false;
}

static void reach_host(const Items *items, HostFunctions functions)
{
    Reach reach = {.items = items};
    EACH(item, items->all)
        if (!item->is_on_device || item->file != items->files->all.items || shares_variable(item) ||
            is_renamed_for_linker(items, item))
            add_item_to(&reach, item);
    const UserFile *input = items->files->all.items;
    /* `#pragma omp declare reduction` names a function. */
    for (size_t n = 0; n < input->source->tokens.count; n++)
        if (opens_directive(input->source, n, "pragma") &&
            equal(token_text(input->source, n + 4), "reduction"))
            add_names(&reach, texts_between(input->source, n, directive_end(input->source, n)));
    EACH(function, functions)
        EACH(nest, function->nests)
            add_names(&reach, with_macro_words(items, words_of(launch_of(function, nest, false))));
    for (size_t n = 0; n < reach.queue.count; n++) {
        const Item *item = reach.queue.items[n];
        add_names(&reach, names_used(items, item->file, item->span,
                                     holes_on_host(items, item, functions), item->cursors));
    }
}

void partition_items(const Items *items, PragmaSites sites, HostFunctions functions)
{
    reach_device(items, sites, functions);
    reach_host(items, functions);
}
