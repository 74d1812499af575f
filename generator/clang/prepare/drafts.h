/* Builds a new text from pieces of the user's, and keeps track of the lines that they came from. */
#ifndef KGEN_PREPARE_DRAFTS_H
#define KGEN_PREPARE_DRAFTS_H

#include "clang/source.h"

typedef struct {
    Text text;
    LineMarks marks;
} Draft;

/* Puts a text or a draft in the place of a span, which may be empty. Of the span there stay its
 * line ends, and the directives that later text may depend on, such as #define and #if. */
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

/* A line of kgen's own, which counts as that line of the user's. */
void draft_line(Draft *draft, unsigned line, const char *text);
/* Goes on at the line and column of this offset. */
void draft_seek(Draft *draft, const Source *source, size_t offset);
/* With the sorted splices that lie in the span. One that lies within another is dropped. */
void draft_copy(Draft *draft, const Source *source, Span span, Splices splices);
/* What a splice leaves of the span. */
void draft_blank(Draft *draft, const Source *source, Span span);
/* The whole source, with its splices. */
Source spliced_source(const Source *source, Splices splices);

#endif
