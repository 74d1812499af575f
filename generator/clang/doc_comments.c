#include "clang/doc_comments.h"

#include "support/files.h"
#include "clang/cursor_names.h"

#include <ctype.h>
#include <string.h>

static size_t comment_length(const char *text)
{
    if (starts_with(text, "//"))
        return strcspn(text, "\n");
    const char *end = starts_with(text, "/*") ? strstr(text + 2, "*/") : NULL;
    return end ? (size_t)(end + 2 - text) : 0;
}

static void add_lines(Strings *lines, const char *comment, size_t length)
{
    const bool is_block = comment[1] == '*';
    char *rest = slice(comment + 2, length - (is_block ? 4 : 2));
    rest += strspn(rest, is_block ? "*!" : "/!");
    for (char *line; (line = strsep(&rest, "\n"));) {
        char *end = line + strlen(line);
        while (end > line && isspace((unsigned char)end[-1]))
            *--end = '\0';
        /* A star in the margin keeps the indentation after it. */
        char *first = line + strspn(line, " \t");
        const bool has_star = is_block && *first == '*' && (!first[1] || first[1] == ' ');
        line = has_star ? first + 1 : is_block ? first : line;
        PUSH(*lines, line + (*line == ' '));
    }
}

/* `gap` is white space and comments. A blank line parts a comment from what follows, and one that
 * starts on the line of earlier code belongs to that code. */
static Strings last_comments_in(const char *gap, bool follows_code)
{
    Strings lines = {0};
    int line_ends = 0;
    for (size_t length = 0; *gap; gap += length ? length : 1) {
        length = comment_length(gap);
        if (length && !follows_code)
            add_lines(&lines, gap, length);
        line_ends = length ? 0 : line_ends + (*gap == '\n');
        follows_code &= !line_ends;
        if (line_ends > 1)
            lines = (Strings){0};
    }
    return lines;
}

static Strings comments_before(const Source *source, size_t token)
{
    const size_t start =
        token ? source->tokens.items[token - 1].end : byte_order_mark_length(source->text);
    const size_t end = source->tokens.items[token].start;
    return last_comments_in(slice(source->text + start, end > start ? end - start : 0), token > 0);
}

Strings doc_comment_of(const Unit *unit, const PragmaSite *site)
{
    const Source *source = &unit->source;
    const size_t pragma = token_from(source, site->span.start);
    const size_t declaration = token_from(source, site->declaration->span.start);
    Strings lines = comments_before(source, pragma < declaration ? pragma : declaration);
    const Strings after =
        pragma < declaration ? comments_before(source, declaration) : (Strings){0};
    EACH(line, after)
        PUSH(lines, *line);
    if (!lines.count)
        lines = last_comments_in(
            take_string(clang_Cursor_getRawCommentText(site->declaration->cursor)), false);
    while (lines.count && !*lines.items[lines.count - 1])
        lines.count--;
    while (lines.count && !*lines.items[0])
        lines = (Strings){lines.items + 1, lines.count - 1};
    return lines;
}
