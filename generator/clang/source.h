/* INPUT as text and as raw tokens, before any preprocessing. Offsets count its bytes. */
#ifndef KGEN_SOURCE_H
#define KGEN_SOURCE_H

#include "support/lines.h"

#include <clang-c/Index.h>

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

Source source_from(const char *path, const char *text, size_t length);
bool read_source(const char *path, Source *source);
/* `tu` must have been parsed from the text as it is. */
void tokenize_source(Source *source, CXTranslationUnit tu, CXFile file);
Location locate(const Source *source, size_t offset);

/* The index of the first token that starts at `offset` or later. */
size_t token_from(const Source *source, size_t offset);
/* "" past the end. */
const char *token_text(const Source *source, size_t index);
/* Of the tokens from `first` up to `end`. */
Strings texts_between(const Source *source, size_t first, size_t end);
/* The offset of the first token after the last brace, semicolon or directive before `offset`. */
size_t statement_start(const Source *source, size_t offset);
/* The index after the last token of the directive that holds this one. */
size_t directive_end(const Source *source, size_t index);
bool opens_directive(const Source *source, size_t index, const char *name);

#endif
