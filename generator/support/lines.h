/* Finds the line and column of an offset in a text.
 *
 * kgen rearranges some inputs before it parses them. Such a text has marks, which work like #line
 * directives: each says on which line of the user's file the text after it stood. */
#ifndef KGEN_LINES_H
#define KGEN_LINES_H

#include "support/diagnostics.h"

/* The line that starts at `offset` has this number, and those after it count on. */
typedef struct {
    size_t offset;
    unsigned line;
    bool is_generated; /* up to the next mark, all is on that line and has no column */
} LineMark;

typedef LIST(LineMark) LineMarks;

typedef struct {
    LIST(unsigned) starts;
    LineMarks marks; /* in order */
} LineIndex;

/* Whether the character is the last of its line. */
bool is_line_end(const char *at);
LineIndex lines_of(const char *text, size_t length);
Location locate_in(const LineIndex *lines, const char *path, size_t offset);

#endif
