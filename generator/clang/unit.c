#include "clang/unit.h"

#include "support/files.h"
#include "support/words.h"
#include "clang/invocation.h"

#include <stdlib.h>
#include <string.h>

const char *written_name(const Unit *unit, CXCursor cursor)
{
    const char *old = map_get(&unit->preparation.old_names, name_of(cursor));
    return old ? old : name_of(cursor);
}

const char *written_text(const Unit *unit, const char *text)
{
    return with_words_replaced(text, &unit->preparation.old_names);
}

bool is_c_input(const Unit *unit)
{
    return equal(path_extension(unit->source.path), ".c");
}

CXFile file_of(CXSourceLocation location)
{
    CXFile file = NULL;
    clang_getExpansionLocation(location, &file, NULL, NULL, NULL);
    return file;
}

CXFile file_of_cursor(CXCursor cursor)
{
    return file_of(clang_getCursorLocation(cursor));
}

const char *path_of(CXFile file)
{
    return take_string(clang_getFileName(file));
}

static bool is_input(const Unit *unit, CXFile file)
{
    return file && clang_File_isEqual(file, unit->parsed.input) && !is_embedded_file(file);
}

bool is_in_input(const Unit *unit, CXCursor cursor)
{
    return is_input(unit, file_of_cursor(cursor));
}

bool is_embedded_file(CXFile file)
{
    const CXString name = clang_getFileName(file);
    const bool is_ours = file && starts_with(clang_getCString(name), BUILT_IN_FOLDER);
    clang_disposeString(name);
    return is_ours;
}

bool is_in_library(CXSourceLocation location)
{
    return clang_Location_isInSystemHeader(location) || is_embedded_file(file_of(location));
}

bool is_library_cursor(CXCursor cursor)
{
    return is_in_library(clang_getCursorLocation(cursor));
}

bool is_system_file(const Unit *unit, CXFile file)
{
    return is_in_library(clang_getLocationForOffset(unit->parsed.tu, file, 0));
}

/* The last probe that starts at or before an offset of the parsed text. */
static Probe *splice_before(const Unit *unit, size_t offset)
{
    size_t low = 0;
    for (size_t high = unit->parsed.splices.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (unit->parsed.splices.items[middle]->spliced.start <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? unit->parsed.splices.items[low - 1] : NULL;
}

size_t offset_in_input(const Unit *unit, size_t parsed_offset)
{
    const Probe *probe = splice_before(unit, parsed_offset);
    if (!probe)
        return parsed_offset;
    const size_t end = probe->spliced.end;
    return probe->offset + (parsed_offset > end ? parsed_offset - end : 0);
}

size_t offset_at(const Unit *unit, CXSourceLocation location)
{
    CXFile file = NULL;
    unsigned offset = 0;
    clang_getExpansionLocation(location, &file, NULL, NULL, &offset);
    return is_input(unit, file) ? offset_in_input(unit, offset) : offset;
}

Probe *probe_at(const Unit *unit, CXSourceLocation location)
{
    CXFile file = NULL;
    unsigned offset = 0;
    clang_getExpansionLocation(location, &file, NULL, NULL, &offset);
    Probe *probe = is_input(unit, file) ? splice_before(unit, offset) : NULL;
    return probe && !probe->is_edit && offset < probe->spliced.end ? probe : NULL;
}

static const char *shown_path(const Unit *unit, CXFile file, CXSourceLocation location)
{
    const CXString name = clang_getFileName(file);
    const char *path = map_get(unit->parsed.shown_paths, clang_getCString(name));
    clang_disposeString(name);
    if (path)
        return path;
    path = path_of(file);
    if (is_embedded_file(file))
        path = without(path, BUILT_IN_FOLDER "include/");
    else if (clang_Location_isInSystemHeader(location) && strstr(path, "/../"))
        path = path_resolved(path);
    else if (starts_with(path, "./"))
        path += 2;
    map_put(unit->parsed.shown_paths, path_of(file), (void *)path);
    return path;
}

Location location_at(const Unit *unit, CXSourceLocation location)
{
    CXFile file = NULL;
    unsigned offset = 0;
    Location found = {0};
    clang_getFileLocation(location, &file, &found.line, &found.column, &offset);
    if (is_input(unit, file))
        return locate(&unit->source, offset_in_input(unit, offset));
    if (!file)
        return NOWHERE;
    found.file = shown_path(unit, file, location);
    return found;
}

Location location_of(const Unit *unit, CXCursor cursor)
{
    return location_at(unit, clang_getCursorLocation(cursor));
}

const MacroCall *macro_call_at(const Unit *unit, size_t offset)
{
    return FIND_SPAN_AT(unit->parsed.macro_calls, span, offset);
}

/* For libclang 16, the function of a lambda in a template's instance is only its closing brace. */
static CXSourceRange extent_of(CXCursor cursor)
{
    if (cursor.kind == CXCursor_CXXMethod && is_lambda(clang_getCursorSemanticParent(cursor))) {
        const Cursors parts = children_of(cursor);
        EACH(part, parts)
            if (part->kind == CXCursor_CompoundStmt)
                return clang_getCursorExtent(*part);
    }
    return clang_getCursorExtent(cursor);
}

Span span_of(const Unit *unit, CXCursor cursor)
{
    const CXSourceRange extent = extent_of(cursor);
    const CXSourceLocation end = clang_getRangeEnd(extent);
    Span span = {offset_at(unit, clang_getRangeStart(extent)), offset_at(unit, end)};
    /* libclang gives no start for a function that is a template only through `auto` parameters. */
    if (cursor.kind == CXCursor_FunctionTemplate && !file_of(clang_getRangeStart(extent)) &&
        is_in_input(unit, cursor))
        span.start =
            statement_start(&unit->source, offset_at(unit, clang_getCursorLocation(cursor)));
    /* An end in a macro's argument is reported as the start of the call. */
    const MacroCall *call = !clang_Location_isFromMainFile(end) && is_in_input(unit, cursor)
                                ? macro_call_at(unit, span.end)
                                : NULL;
    if (call)
        span.end = call->span.end;
    return span;
}

bool is_skipped(const Unit *unit, size_t offset)
{
    return FIND_SPAN_AT(unit->parsed.skipped, span, offset) != NULL;
}

SkippedTexts find_skipped_texts(const Unit *unit, CXFile file)
{
    SkippedTexts found = {0};
    CXSourceRangeList *skipped = clang_getSkippedRanges(unit->parsed.tu, file);
    for (unsigned n = 0; n < skipped->count; n++)
        PUSH(found, {{offset_at(unit, clang_getRangeStart(skipped->ranges[n])),
                      offset_at(unit, clang_getRangeEnd(skipped->ranges[n]))}});
    clang_disposeSourceRangeList(skipped);
    return found;
}

WrittenToken token_at(const Unit *unit, CXSourceLocation location)
{
    CXTranslationUnit tu = unit->parsed.tu;
    CXToken *token = NULL;
    unsigned count = 0;
    WrittenToken found = {"", clang_getNullLocation(), clang_getNullLocation()};
    clang_tokenize(tu, clang_getRange(location, location), &token, &count);
    if (count)
        found = (WrittenToken){take_string(clang_getTokenSpelling(tu, *token)),
                               clang_getTokenLocation(tu, *token),
                               clang_getRangeEnd(clang_getTokenExtent(tu, *token))};
    clang_disposeTokens(tu, token, count);
    return found;
}

CXSourceLocation where_expanded(const Unit *unit, CXSourceLocation location)
{
    CXFile file = NULL;
    unsigned offset = 0;
    clang_getExpansionLocation(location, &file, NULL, NULL, &offset);
    return file ? clang_getLocationForOffset(unit->parsed.tu, file, offset) : location;
}

Strings tokens_of(const Unit *unit, CXCursor cursor)
{
    CXToken *tokens = NULL;
    unsigned count = 0;
    Strings texts = {0};
    const CXSourceRange extent = extent_of(cursor);
    clang_tokenize(unit->parsed.tu, extent, &tokens, &count);
    /* There are none if the function starts with another file's macro, such as __device__. */
    if (!count && is_function(cursor))
        clang_tokenize(unit->parsed.tu,
                       clang_getRange(where_expanded(unit, clang_getRangeStart(extent)),
                                      where_expanded(unit, clang_getRangeEnd(extent))),
                       &tokens, &count);
    for (unsigned n = 0; n < count; n++)
        if (clang_getTokenKind(tokens[n]) != CXToken_Comment)
            PUSH(texts, take_string(clang_getTokenSpelling(unit->parsed.tu, tokens[n])));
    clang_disposeTokens(unit->parsed.tu, tokens, count);
    return texts;
}

Strings with_macros(const Unit *unit, Strings tokens)
{
    Strings all = {0};
    Map seen = {0};
    add_unseen(&all, &seen, tokens);
    for (size_t n = 0; n < all.count; n++) {
        const CXCursor *macro = map_get(&unit->parsed.macros, all.items[n]);
        if (macro)
            add_unseen(&all, &seen, tokens_of(unit, *macro));
    }
    return all;
}

const char *text_of_file(const Unit *unit, CXCursor cursor)
{
    CXFile file = file_of_cursor(cursor);
    if (is_input(unit, file))
        return unit->source.text;
    return file ? clang_getFileContents(unit->parsed.tu, file, NULL) : NULL;
}

static void index_include(Unit *unit, CXCursor cursor)
{
    const CXSourceLocation location = clang_getCursorLocation(cursor);
    Include include = {.cursor = cursor,
                       .from = file_of(location),
                       .file = clang_getIncludedFile(cursor),
                       .name = name_of(cursor),
                       .is_written_by_user = !is_in_library(location),
                       .is_system = true};
    include.path = path_of(include.file);
    /* Finding a file's start is slow, and what a library includes is a library's anyway. */
    if (include.is_written_by_user) {
        const Strings tokens = tokens_of(unit, cursor);
        include.is_angled = tokens.count > 2 && equal(tokens.items[2], "<");
        include.is_system = include.file && is_system_file(unit, include.file);
    }
    PUSH(unit->parsed.includes, include);
}

static void index_macro(Unit *unit, CXCursor cursor)
{
    if (cursor.kind == CXCursor_MacroDefinition) {
        CXCursor *kept = NEW(CXCursor);
        *kept = cursor;
        map_put(&unit->parsed.macros, name_of(cursor), kept);
        PUSH(unit->parsed.macro_definitions, cursor);
    } else if (is_in_input(unit, cursor)) {
        const Span span = span_of(unit, cursor);
        const size_t count = unit->parsed.macro_calls.count;
        if (!count || span.start >= unit->parsed.macro_calls.items[count - 1].span.end)
            PUSH(unit->parsed.macro_calls, {cursor, span});
    }
}

static enum CXChildVisitResult index_cursor(CXCursor cursor, CXCursor parent, CXClientData data)
{
    Unit *unit = data;
    const CXSourceLocation location = clang_getCursorLocation(cursor);
    if (cursor.kind == CXCursor_InclusionDirective) {
        index_include(unit, cursor);
        return CXChildVisit_Continue;
    }
    if (is_in_library(location))
        return CXChildVisit_Continue;
    /* Before libclang 18, extern "C" is an unexposed declaration. */
    if (cursor.kind == CXCursor_Namespace || cursor.kind == CXCursor_LinkageSpec ||
        (cursor.kind == CXCursor_UnexposedDecl && !*name_of(cursor)))
        return CXChildVisit_Recurse;
    Probe *probe = probe_at(unit, location);
    if (probe) {
        if (cursor.kind == CXCursor_VarDecl)
            probe->function = clang_getCursorDefinition(first_function_in(tree_of(cursor)));
    } else if (clang_isPreprocessing(cursor.kind)) {
        index_macro(unit, cursor);
    } else if (clang_isDeclaration(cursor.kind)) {
        if (is_function(cursor))
            PUSH(unit->parsed.functions, cursor);
        if (cursor.kind == CXCursor_VarDecl)
            PUSH(unit->parsed.variables, cursor);
        if (!is_class(parent) && parent.kind != CXCursor_FriendDecl && is_in_input(unit, cursor))
            PUSH(unit->parsed.declarations, {.cursor = cursor});
        if (is_class(cursor) || cursor.kind == CXCursor_FriendDecl)
            return CXChildVisit_Recurse;
    }
    return CXChildVisit_Continue;
}

static void index_unit(Unit *unit)
{
    clang_visitChildren(clang_getTranslationUnitCursor(unit->parsed.tu), index_cursor, unit);
    EACH(declaration, unit->parsed.declarations)
        declaration->span = span_of(unit, declaration->cursor);
    unit->parsed.skipped = find_skipped_texts(unit, unit->parsed.input);
}

static int by_offset(const void *a, const void *b)
{
    const Probe *first = *(Probe *const *)a;
    const Probe *second = *(Probe *const *)b;
    if (first->offset != second->offset)
        return first->offset < second->offset ? -1 : 1;
    if (first->encloses != second->encloses) /* 0 wraps around, and so comes first */
        return first->encloses - 1 > second->encloses - 1 ? -1 : 1;
    if (first->number != second->number)
        return first->number < second->number ? -1 : 1;
    return strcmp(first->text, second->text);
}

static Text splice_probes(Unit *unit)
{
    EACH(probe, unit->probes)
        PUSH(unit->parsed.splices, *probe);
    if (unit->parsed.splices.count)
        qsort(unit->parsed.splices.items, unit->parsed.splices.count, sizeof(Probe *), by_offset);
    Text text = {0};
    size_t copied = 0;
    EACH(splice, unit->parsed.splices) {
        Probe *probe = *splice;
        text_add(&text, unit->source.text + copied, probe->offset - copied);
        copied = probe->offset;
        probe->spliced = (Span){text.length, text.length + strlen(probe->text)};
        probe->is_parsed = true;
        probe->function = clang_getNullCursor();
        probe->error = NULL;
        text_put(&text, probe->text);
    }
    text_add(&text, unit->source.text + copied, unit->source.length - copied);
    return text;
}

bool parse_unit(Unit *unit)
{
    if (!unit->index)
        unit->index = clang_createIndex(0, 0);
    clang_disposeTranslationUnit(unit->parsed.tu);
    unit->parsed = (struct Parsed){.shown_paths = NEW(Map)};
    const enum CXErrorCode failure = invoke_libclang(unit, splice_probes(unit), &unit->parsed.tu);
    if (!failure)
        unit->parsed.input = clang_getFile(unit->parsed.tu, unit->source.path);
    if (!unit->parsed.input) {
        error_at((Location){.file = unit->source.path}, "%s",
                 failure == CXError_Crashed ? "libclang crashed while reading this file"
                                            : "libclang cannot read this file with these flags");
        return false;
    }
    if (!unit->source.tokens.count)
        tokenize_source(&unit->source, unit->parsed.tu, unit->parsed.input);
    index_unit(unit);
    return true;
}

void close_unit(Unit *unit)
{
    clang_disposeTranslationUnit(unit->parsed.tu);
    clang_disposeIndex(unit->index);
}
