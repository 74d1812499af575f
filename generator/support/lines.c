/* Keeps the offset of each line's start. A binary search finds the line of an offset, and a second
 * one finds the last mark before it. */
#include "support/lines.h"

bool is_line_end(const char *at)
{
    return *at == '\n' || (*at == '\r' && at[1] != '\n');
}

LineIndex lines_of(const char *text, size_t length)
{
    LineIndex lines = {0};
    PUSH(lines.starts, 0);
    for (unsigned at = 0; at < length; at++)
        if (is_line_end(text + at))
            PUSH(lines.starts, at + 1);
    return lines;
}

static unsigned lines_before(const LineIndex *lines, size_t offset)
{
    size_t low = 0;
    for (size_t high = lines->starts.count; high - low > 1;) {
        const size_t middle = (low + high) / 2;
        if (lines->starts.items[middle] <= offset)
            low = middle;
        else
            high = middle;
    }
    return (unsigned)low;
}

static LineMark mark_before(LineMarks marks, size_t offset)
{
    size_t low = 0;
    for (size_t high = marks.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (marks.items[middle].offset <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? marks.items[low - 1] : (LineMark){.line = 1};
}

Location locate_in(const LineIndex *lines, const char *path, size_t offset)
{
    const LineMark mark = mark_before(lines->marks, offset);
    if (mark.is_generated)
        return (Location){path, mark.line, 0};
    const unsigned before = lines_before(lines, offset);
    return (Location){path, mark.line + before - lines_before(lines, mark.offset),
                      (unsigned)offset - lines->starts.items[before] + 1};
}
