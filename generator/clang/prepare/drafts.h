/* Builds a new text, a Draft, from pieces of the user's text and lines of kgen's own.
 *
 * Changes are collected as Splices and applied in one pass. The draft gets #line directives and
 * LineMarks, so that messages from the compiler and from kgen still point at the user's lines. */
#ifndef KGEN_PREPARE_DRAFTS_H
#define KGEN_PREPARE_DRAFTS_H

#include "clang/source.h"

typedef struct {
    Text text;
    LineMarks marks;
} Draft;

/* Replaces a span, which may be empty, with a text or a draft. The span's line ends are kept, and
 * so are the directives that later text may depend on, such as #define and #if. */
typedef struct {
    Span span;
    const char *text;
    const Draft *draft;
    size_t order; /* from 1 */
} Splice;

typedef LIST(Splice) Splices;

/* At one offset, insertions come first, in the order of these calls. */
void splice(Splices *splices, Span span, const char *text);
void splice_draft(Splices *splices, size_t offset, const Draft *draft);
void sort_splices(Splices splices);

/* Adds a line of kgen's own, which messages attribute to that line of the user's. */
void draft_line(Draft *draft, unsigned line, const char *text);
/* Makes the next text count as being at the line and column of this offset. */
void draft_seek(Draft *draft, const Source *source, size_t offset);
/* Copies the span, and applies the sorted splices in it. One that lies within another is
 * dropped. */
void draft_copy(Draft *draft, const Source *source, Span span, Splices splices);
/* Adds only what a splice would keep of the span. */
void draft_blank(Draft *draft, const Source *source, Span span);
/* The whole source, with its splices. */
Source spliced_source(const Source *source, Splices splices);

#endif
