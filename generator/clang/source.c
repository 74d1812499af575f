#include "clang/source.h"

#include "support/files.h"
#include "clang/cursor_names.h"

#include <string.h>

static Span span_in_row(SpanColumn spans, size_t row)
{
    Span span;
    memcpy(&span, spans.items + row * spans.item_size + spans.span_offset, sizeof span);
    return span;
}

size_t count_spans_before(SpanColumn spans, size_t offset)
{
    size_t low = 0;
    for (size_t high = spans.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (span_in_row(spans, middle).start < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void *find_span_at(SpanColumn spans, size_t offset)
{
    const size_t count = count_spans_before(spans, offset + 1);
    return count && offset < span_in_row(spans, count - 1).end
               ? spans.items + (count - 1) * spans.item_size
               : NULL;
}

Source source_from(const char *path, const char *text, size_t length)
{
    return (Source){.path = path, .text = text, .length = length, .lines = lines_of(text, length)};
}

bool read_source(const char *path, Source *source)
{
    Text text = {0};
    if (!read_file(path, &text)) {
        error_at((Location){.file = path}, "cannot read this file: %s", read_failure());
        return false;
    }
    *source = source_from(path, text_string(&text), text.length);
    if (strlen(source->text) == source->length)
        return true;
    error_at(locate(source, strlen(source->text)),
             "this file holds a NUL byte; if it is UTF-16, save it as UTF-8");
    return false;
}

Location locate(const Source *source, size_t offset)
{
    return locate_in(&source->lines, source->path, offset);
}

Location locate_token(const Source *source, size_t index)
{
    return locate(source, source->tokens.items[index].start);
}

/* Whether the white space between two tokens holds a line end that no backslash continues. */
static bool ends_line(const char *gap, const char *end)
{
    bool is_continued = false;
    for (; gap < end; gap++) {
        if (*gap == '\\') {
            is_continued = true;
        } else if (is_line_end(gap)) {
            if (!is_continued)
                return true;
            is_continued = false;
        }
    }
    return false;
}

static unsigned offset_in_file(CXSourceLocation location)
{
    unsigned offset = 0;
    clang_getFileLocation(location, NULL, NULL, NULL, &offset);
    return offset;
}

/* Only identifiers come from libclang with their continuations taken out. */
static const char *spliced(const char *text)
{
    return strchr(text, '\\') ? without(without(text, "\\\n"), "\\\r\n") : text;
}

void tokenize_source(Source *source, CXTranslationUnit tu, CXFile file)
{
    CXToken *tokens = NULL;
    unsigned count = 0;
    clang_tokenize(tu,
                   clang_getRange(clang_getLocationForOffset(tu, file, 0),
                                  clang_getLocationForOffset(tu, file, (unsigned)source->length)),
                   &tokens, &count);
    source->tokens.items = arena_alloc((count + 1) * sizeof(Token));
    source->tokens.count = 0;
    bool is_first_on_line = true;
    bool is_in_directive = false;
    unsigned previous_end = 0;
    for (unsigned n = 0; n < count; n++) {
        const CXSourceRange extent = clang_getTokenExtent(tu, tokens[n]);
        Token token = {.start = offset_in_file(clang_getRangeStart(extent)),
                       .end = offset_in_file(clang_getRangeEnd(extent))};
        if (ends_line(source->text + previous_end, source->text + token.start)) {
            is_first_on_line = true;
            is_in_directive = false;
        }
        previous_end = token.end;
        if (clang_getTokenKind(tokens[n]) == CXToken_Comment)
            continue;
        token.text = spliced(take_string(clang_getTokenSpelling(tu, tokens[n])));
        token.opens_directive = is_first_on_line && is_one_of(token.text, "# %:");
        is_in_directive |= token.opens_directive;
        token.is_in_directive = is_in_directive;
        is_first_on_line = false;
        source->tokens.items[source->tokens.count++] = token;
    }
    clang_disposeTokens(tu, tokens, count);
}

size_t token_from(const Source *source, size_t offset)
{
    size_t low = 0;
    for (size_t high = source->tokens.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (source->tokens.items[middle].start < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const char *token_text(const Source *source, size_t index)
{
    return index < source->tokens.count ? source->tokens.items[index].text : "";
}

Strings texts_between(const Source *source, size_t first, size_t end)
{
    Strings texts = {0};
    for (size_t n = first; n < end; n++)
        PUSH(texts, token_text(source, n));
    return texts;
}

size_t statement_start(const Source *source, size_t offset)
{
    const Token *tokens = source->tokens.items;
    size_t at = token_from(source, offset);
    while (at && !tokens[at - 1].is_in_directive && !is_one_of(tokens[at - 1].text, "{ } ; :"))
        at--;
    return at < source->tokens.count ? tokens[at].start : offset;
}

size_t directive_end(const Source *source, size_t index)
{
    const Token *tokens = source->tokens.items;
    do
        index++;
    while (index < source->tokens.count && tokens[index].is_in_directive &&
           !tokens[index].opens_directive);
    return index;
}

size_t directive_end_offset(const Source *source, size_t index)
{
    return source->tokens.items[directive_end(source, index) - 1].end;
}

bool opens_directive(const Source *source, size_t index, const char *name)
{
    return source->tokens.items[index].opens_directive &&
           equal(token_text(source, index + 1), name) && directive_end(source, index) > index + 1;
}
