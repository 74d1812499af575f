#include "clang/prepare/items.h"

#include "pragma/clauses.h"

#include <stdlib.h>
#include <string.h>

bool is_definition(CXCursor cursor)
{
    if (cursor.kind == CXCursor_VarDecl)
        return clang_Cursor_getStorageClass(cursor) != CX_SC_Extern ||
               !is_null(clang_Cursor_getVarDeclInitializer(cursor));
    return cursor.kind == CXCursor_FunctionDecl && clang_isCursorDefinition(cursor);
}

static bool follows_member_access(const Source *source, size_t token)
{
    return token && is_one_of(token_text(source, token - 1), ". ->");
}

static Strings *words_of_macro(Items *items, const char *name)
{
    Strings *words = map_get(&items->macro_words, name);
    if (!words)
        map_put(&items->macro_words, name, words = NEW(Strings));
    return words;
}

static void add_macro(Items *items, const Source *source, size_t directive)
{
    const Token *name = &source->tokens.items[directive + 2];
    const size_t end = directive_end(source, directive);
    size_t at = directive + 3;
    Strings parameters = {0};
    if (source->text[name->end] == '(')
        for (; at < end && !equal(token_text(source, at - 1), ")"); at++)
            PUSH(parameters, token_text(source, at));
    for (Strings *words = words_of_macro(items, name->text); at < end; at++)
        if (!follows_member_access(source, at) &&
            !strings_contain(parameters, token_text(source, at)))
            PUSH(*words, token_text(source, at));
}

static void add_macros(Items *items)
{
    EACH(file, items->files->all)
        for (size_t n = 0; n < file->source->tokens.count; n++)
            if (opens_directive(file->source, n, "define") &&
                directive_end(file->source, n) > n + 2)
                add_macro(items, file->source, n);
    /* Add the macros of flags and forced includes. */
    const Unit *unit = items->files->unit;
    EACH(macro, unit->parsed.macro_definitions)
        if (!file_holding(items->files, *macro))
            *words_of_macro(items, name_of(*macro)) = tokens_of(unit, *macro);
}

Strings with_macro_words(const Items *items, Strings words)
{
    Strings all = {0};
    Map seen = {0};
    add_unseen(&all, &seen, words);
    for (size_t n = 0; n < all.count; n++) {
        const Strings *inner = map_get(&items->macro_words, all.items[n]);
        if (inner)
            add_unseen(&all, &seen, *inner);
    }
    return all;
}

typedef struct {
    const Unit *unit;
    Span span;
    Spans holes;
    Map locals;
    Strings used;
} Search;

bool is_in_spans(Spans spans, size_t offset)
{
    EACH(span, spans)
        if (offset >= span->start && offset < span->end)
            return true;
    return false;
}

static bool is_searched(const Search *search, size_t offset)
{
    return offset >= search->span.start && offset < search->span.end &&
           !is_in_spans(search->holes, offset);
}

/* The tree also shows a name that a macro pastes, and a global that a local hides elsewhere. */
static enum CXChildVisitResult visit_for_names(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    Search *search = data;
    if (cursor.kind == CXCursor_ParmDecl || cursor.kind == CXCursor_FieldDecl ||
        (cursor.kind == CXCursor_VarDecl && clang_getCursorLinkage(cursor) == CXLinkage_NoLinkage))
        map_put(&search->locals, name_of(cursor), search);
    if ((cursor.kind == CXCursor_DeclRefExpr || cursor.kind == CXCursor_TypeRef) &&
        is_searched(search, offset_at(search->unit, clang_getCursorLocation(cursor)))) {
        const CXCursor named = clang_getCursorReferenced(cursor);
        if (named.kind != CXCursor_ParmDecl &&
            (named.kind != CXCursor_VarDecl ||
             clang_getCursorLinkage(named) != CXLinkage_NoLinkage))
            PUSH(search->used, name_of(named));
    }
    return CXChildVisit_Recurse;
}

Strings names_used(const Items *items, const UserFile *file, Span span, Spans holes,
                   Cursors cursors)
{
    const Source *source = file->source;
    Search search = {.unit = items->files->unit, .span = span, .holes = holes};
    EACH(cursor, cursors)
        clang_visitChildren(*cursor, visit_for_names, &search);
    Strings words = {0};
    const size_t end = token_from(source, span.end);
    for (size_t n = token_from(source, span.start); n < end; n++)
        if (!follows_member_access(source, n) &&
            is_searched(&search, source->tokens.items[n].start))
            PUSH(words, token_text(source, n));
    words = with_macro_words(items, words);
    EACH(word, words)
        if (!map_get(&search.locals, *word))
            PUSH(search.used, *word);
    return search.used;
}

static void add_declared_names(Item *item, CXCursor cursor)
{
    PUSH(item->names, name_of(cursor));
    if (!is_class(cursor) && cursor.kind != CXCursor_EnumDecl)
        return;
    const Cursors children = children_of(cursor);
    EACH(child, children)
        if (clang_isDeclaration(child->kind) && child->kind != CXCursor_FieldDecl)
            add_declared_names(item, *child);
}

/* A macro that is empty in C, as KGEN_FUNCTION is, lies outside the declaration's extent. */
static size_t with_leading_marks(const Items *items, const UserFile *file, size_t start)
{
    const Source *source = file->source;
    for (size_t at = token_from(source, start); at && is_code(file, at - 1); at--) {
        Strings words = {0};
        PUSH(words, token_text(source, at - 1));
        words = with_macro_words(items, words);
        bool is_mark = false;
        EACH(word, words)
            is_mark |= is_one_of(*word, "KGEN_FUNCTION __host__ __device__ __forceinline__ inline "
                                        "__attribute__ __extension__");
        if (!is_mark || strings_contain(words, "{") || strings_contain(words, ";"))
            break;
        start = source->tokens.items[at - 1].start;
    }
    /* `#pragma omp declare simd` is a part of the function. */
    for (size_t at = token_from(source, start); at-- && source->tokens.items[at].is_in_directive;) {
        if (!source->tokens.items[at].opens_directive)
            continue;
        if (!equal(token_text(source, at + 3), "declare") ||
            !equal(token_text(source, at + 4), "simd"))
            break;
        start = source->tokens.items[at].start;
    }
    return start;
}

static int by_place(const void *a, const void *b)
{
    const Item *first = a;
    const Item *second = b;
    if (first->file != second->file)
        return first->file < second->file ? -1 : 1;
    return (first->span.start > second->span.start) - (first->span.start < second->span.start);
}

/* Without a parse, a name counts as declared if it stands where a declarator or a tag would. */
static void add_skipped_item(Items *items, UserFile *file, size_t first, size_t end)
{
    const Source *source = file->source;
    Item item = {file,
                 .span = {source->tokens.items[first].start, source->tokens.items[end - 1].end}};
    int depth = 0;
    bool is_in_enum = false;
    for (size_t n = first; n < end && depth >= 0; n++) {
        const char *text = token_text(source, n);
        if (source->tokens.items[n].is_in_directive)
            continue;
        is_in_enum = equal(text, "enum") || (is_in_enum && !equal(text, ";"));
        if ((!depth || is_in_enum) && is_identifier(text) && !starts_with(text, "__") &&
            is_one_of(token_text(source, n + 1), "( [ { } = , ;"))
            PUSH(item.names, text);
        depth += is_one_of(text, "( [ {") - is_one_of(text, ") ] }");
    }
    if (!depth && item.names.count)
        PUSH(items->all, item);
}

static void add_skipped_items(Items *items, UserFile *file, const Items *parsed)
{
    const Source *source = file->source;
    for (size_t n = 0, end = 0; n < source->tokens.count; n = end + 1) {
        for (end = n; file->is_skipped[end];)
            end++;
        if (end > n && !item_at(parsed, file, source->tokens.items[n].start))
            add_skipped_item(items, file, n, end);
    }
}

static void add_parsed_items(Items *items)
{
    const Cursors all = children_of(clang_getTranslationUnitCursor(items->files->unit->parsed.tu));
    EACH(cursor, all) {
        UserFile *file = clang_isDeclaration(cursor->kind) && !is_library_cursor(*cursor)
                             ? file_holding(items->files, *cursor)
                             : NULL;
        /* Of the declarators that start together, the last has the span of all. */
        const CXSourceLocation start = cursor_start(*cursor);
        const bool is_followed = cursor + 1 < all.items + all.count &&
                                 cursor[1].kind == CXCursor_VarDecl &&
                                 clang_equalLocations(start, cursor_start(cursor[1]));
        const size_t offset = offset_at(items->files->unit, start);
        Item item = {file, .span = !file         ? (Span){0}
                                   : is_followed ? (Span){offset, offset + 1}
                                                 : whole_span(file, *cursor)};
        if (!item.span.end)
            continue;
        item.span.start = with_leading_marks(items, file, item.span.start);
        PUSH(item.cursors, *cursor);
        add_declared_names(&item, *cursor);
        PUSH(items->all, item);
    }
}

static void merge_items(Items *items)
{
    if (!items->all.count)
        return;
    qsort(items->all.items, items->all.count, sizeof(Item), by_place);
    Item *last = items->all.items;
    for (Item *next = last + 1; next < items->all.items + items->all.count; next++) {
        if (next->file != last->file || next->span.start >= last->span.end) {
            *++last = *next;
            continue;
        }
        last->span.end = next->span.end > last->span.end ? next->span.end : last->span.end;
        EACH(cursor, next->cursors)
            PUSH(last->cursors, *cursor);
        EACH(name, next->names)
            PUSH(last->names, *name);
    }
    items->all.count = (size_t)(last + 1 - items->all.items);
}

/* Attributes may stand between a declaration's extent and its semicolon. */
static void add_semicolon(const Items *items, Item *item)
{
    const Source *source = item->file->source;
    for (size_t n = token_from(source, item->span.end);
         is_code(item->file, n) && !item_at(items, item->file, source->tokens.items[n].start);
         n++) {
        if (equal(token_text(source, n), ";")) {
            item->span.end = source->tokens.items[n].end;
            return;
        }
    }
}

Item *item_at(const Items *items, const UserFile *file, size_t offset)
{
    for (size_t low = 0, high = items->all.count; low < high;) {
        const size_t middle = (low + high) / 2;
        Item *item = &items->all.items[middle];
        if (item->file == file ? offset < item->span.start : file < item->file)
            high = middle;
        else if (item->file != file || offset >= item->span.end)
            low = middle + 1;
        else
            return item;
    }
    return NULL;
}

Items find_items(UserFiles *files)
{
    Items parsed = {.files = files};
    add_macros(&parsed);
    add_parsed_items(&parsed);
    merge_items(&parsed);
    Items items = {.files = files, .macro_words = parsed.macro_words};
    EACH(item, parsed.all) {
        add_semicolon(&parsed, item);
        PUSH(items.all, *item);
    }
    EACH(file, files->all)
        add_skipped_items(&items, file, &parsed);
    merge_items(&items);
    EACH(item, items.all) {
        EACH(name, item->names) {
            ItemList *list = map_get(&items.by_name, *name);
            if (!list)
                map_put(&items.by_name, *name, list = NEW(ItemList));
            PUSH(*list, item);
        }
    }
    return items;
}
