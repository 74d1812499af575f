#include "clang/prepare/files.h"

#include "clang/header_copies.h"

static unsigned expanded_offset(CXSourceLocation location)
{
    unsigned offset = 0;
    clang_getExpansionLocation(location, NULL, NULL, NULL, &offset);
    return offset;
}

static bool is_outside_macros(CXTranslationUnit tu, CXSourceLocation location)
{
    return clang_equalLocations(
        location, clang_getLocationForOffset(tu, file_of(location), expanded_offset(location)));
}

bool is_written_out(const UserFiles *files, CXSourceLocation location)
{
    return is_outside_macros(files->unit->parsed.tu, location);
}

static void add_file(UserFiles *files, const Source *source, CXFile file)
{
    UserFile added = {source, file, .is_skipped = arena_alloc(source->tokens.count + 1)};
    CXSourceRangeList *skipped = clang_getSkippedRanges(files->unit->parsed.tu, file);
    for (unsigned n = 0; n < skipped->count; n++) {
        const size_t first =
            token_from(source, expanded_offset(clang_getRangeStart(skipped->ranges[n])));
        const size_t end =
            token_from(source, expanded_offset(clang_getRangeEnd(skipped->ranges[n])));
        /* A header that is included twice is skipped whole the second time. */
        const bool is_guard = source != &files->unit->source && !first &&
                              equal(token_text(source, directive_end(source, 0) + 1), "define");
        for (size_t at = first; at < end && !is_guard; at++)
            added.is_skipped[at] = true;
    }
    clang_disposeSourceRangeList(skipped);
    EACH(token, source->tokens)
        map_put(&files->words, token->text, token);
    PUSH(files->all, added);
}

UserFiles list_files(Unit *unit)
{
    UserFiles files = {.unit = unit};
    add_file(&files, &unit->source, unit->parsed.input);
    const UserHeaders headers = editable_headers(unit);
    EACH(header, headers)
        add_file(&files, &(*header)->source,
                 clang_getFile(unit->parsed.tu, (*header)->source.path));
    EACH(file, files.all)
        map_put(&files.by_path, path_of(file->file), file);
    return files;
}

UserFile *file_holding(const UserFiles *files, CXCursor cursor)
{
    return map_get(&files->by_path, path_of(file_of_cursor(cursor)));
}

bool is_code(const UserFile *file, size_t token)
{
    return token < file->source->tokens.count && !file->is_skipped[token] &&
           !file->source->tokens.items[token].is_in_directive;
}

static int depth_change(const UserFile *file, size_t token)
{
    const char *text = token_text(file->source, token);
    return is_code(file, token) && !text[1] ? is_one_of(text, "( [ {") - is_one_of(text, ") ] }")
                                            : 0;
}

size_t closing_bracket(const UserFile *file, size_t opening)
{
    size_t at = opening;
    for (int depth = 0; at < file->source->tokens.count; at++)
        if ((depth += depth_change(file, at)) <= 0)
            break;
    return at;
}

Span whole_span(const UserFile *file, CXCursor cursor)
{
    const Source *source = file->source;
    const CXSourceRange extent = clang_getCursorExtent(cursor);
    const size_t start = expanded_offset(clang_getRangeStart(extent));
    CXFile last_file = NULL;
    unsigned end = 0;
    clang_getFileLocation(clang_getRangeEnd(extent), &last_file, NULL, NULL, &end);
    if (!clang_File_isEqual(last_file, file->file) || end < start || end > source->length)
        return (Span){0};
    /* An end in an argument that another macro passes is reported as the start of the call. */
    if (end == expanded_offset(clang_getRangeEnd(extent)) &&
        !is_outside_macros(clang_Cursor_getTranslationUnit(cursor), clang_getRangeEnd(extent))) {
        const size_t next = token_from(source, end) + 1;
        end = equal(token_text(source, next), "(") ? source->tokens.items[next].end : end + 1;
    }
    size_t at = token_from(source, start);
    for (int depth = 0; at < source->tokens.count; at++) {
        if (depth <= 0 && source->tokens.items[at].start >= end)
            break;
        depth += depth_change(file, at);
    }
    return (Span){start, at ? source->tokens.items[at - 1].end : start};
}

size_t with_leading_words(const UserFile *file, size_t start)
{
    const Token *tokens = file->source->tokens.items;
    size_t at = token_from(file->source, start);
    while (at && is_code(file, at - 1) && !is_one_of(tokens[at - 1].text, "; { } )"))
        at--;
    return tokens[at].start;
}

const char *code_on_one_line(const UserFile *file, Span span)
{
    const Source *source = file->source;
    Text code = {0};
    const size_t end = token_from(source, span.end);
    for (size_t n = token_from(source, span.start); n < end; n++) {
        if (!is_code(file, n))
            continue;
        if (code.length && (!is_code(file, n - 1) ||
                            source->tokens.items[n - 1].end < source->tokens.items[n].start))
            text_put(&code, " ");
        text_put(&code, token_text(source, n));
    }
    return text_string(&code);
}

const char *new_name(UserFiles *files, const char *wanted)
{
    while (map_get(&files->words, wanted))
        wanted = format("%s_", wanted);
    return wanted;
}
