/* A file as text and as raw tokens, before any preprocessing. Directives and skipped #if branches
 * have tokens too. An offset counts bytes, and an index counts tokens. */
#ifndef KGEN_SOURCE_H
#define KGEN_SOURCE_H

#include "support/lines.h"

#include <clang-c/Index.h>
#include <stddef.h>

typedef struct {
    const char *text;
    unsigned start, end;
    bool opens_directive; /* a # that is first on its line */
    bool is_in_directive;
} Token;

typedef struct {
    const char *path;
    const char *text;
    size_t length;
    LineIndex lines;
    LIST(Token) tokens; /* without comments */
} Source;

typedef struct {
    size_t start, end;
} Span;

/* Binary searches in a LIST whose items have a Span, `member`, and are sorted by it. */

/* The number of items whose span starts before the offset. */
#define COUNT_SPANS_BEFORE(list, member, offset) count_spans_before(SPANS_OF(list, member), offset)
/* The item whose span contains the offset, or NULL. The spans must not overlap. */
#define FIND_SPAN_AT(list, member, offset) find_span_at(SPANS_OF(list, member), offset)

typedef struct {
    char *items;
    size_t count, item_size, span_offset;
} SpanColumn;

#define SPANS_OF(list, member)                                                                     \
    ((SpanColumn){(char *)(list).items, (list).count, sizeof *(list).items,                        \
                  offsetof(__typeof__(*(list).items), member)})

size_t count_spans_before(SpanColumn spans, size_t offset);
void *find_span_at(SpanColumn spans, size_t offset);

Source source_from(const char *path, const char *text, size_t length);
bool read_source(const char *path, Source *source);
/* `tu` must have been parsed from the text as it is. */
void tokenize_source(Source *source, CXTranslationUnit tu, CXFile file);
Location locate(const Source *source, size_t offset);
Location locate_token(const Source *source, size_t index);

/* The index of the first token that starts at `offset` or later. */
size_t token_from(const Source *source, size_t offset);
/* "" past the end. */
const char *token_text(const Source *source, size_t index);
/* The texts of the tokens from `first` up to `end`. */
Strings texts_between(const Source *source, size_t first, size_t end);
/* The offset of the first token after the last brace, semicolon or directive before `offset`. */
size_t statement_start(const Source *source, size_t offset);
/* The index after the last token of the directive that holds this one. */
size_t directive_end(const Source *source, size_t index);
/* The offset at which that directive ends. */
size_t directive_end_offset(const Source *source, size_t index);
bool opens_directive(const Source *source, size_t index, const char *name);

#endif
