#include "clang/prepare/drafts.h"

#include "support/files.h"

#include <stdlib.h>

void splice(Splices *splices, Span span, const char *text)
{
    PUSH(*splices, {.span = span, .text = text, .order = splices->count + 1});
}

void splice_draft(Splices *splices, size_t offset, const Draft *draft)
{
    PUSH(*splices, {.span = {offset, offset}, .draft = draft, .order = splices->count + 1});
}

static int in_order(const void *a, const void *b)
{
    const Splice *first = a;
    const Splice *second = b;
    if (first->span.start != second->span.start)
        return first->span.start < second->span.start ? -1 : 1;
    /* An insertion's length wraps around, so it comes before the widest. */
    const size_t first_length = first->span.end - first->span.start - 1;
    const size_t second_length = second->span.end - second->span.start - 1;
    if (first_length != second_length)
        return first_length > second_length ? -1 : 1;
    return first->order < second->order ? -1 : 1;
}

void sort_splices(Splices splices)
{
    if (splices.count)
        qsort(splices.items, splices.count, sizeof(Splice), in_order);
}

static void mark_line(Draft *draft, unsigned line, bool is_generated)
{
    text_put(&draft->text, format("\n#line %u\n", line));
    PUSH(draft->marks, {draft->text.length, line, is_generated});
}

static void add_spaces(Draft *draft, size_t count)
{
    while (count--)
        text_put(&draft->text, " ");
}

void draft_line(Draft *draft, unsigned line, const char *text)
{
    mark_line(draft, line, true);
    text_put(&draft->text, text);
}

void draft_seek(Draft *draft, const Source *source, size_t offset)
{
    const Location where = locate(source, offset);
    mark_line(draft, where.line, false);
    add_spaces(draft, where.column - 1);
}

static bool affects_later_text(const Source *source, size_t directive)
{
    if (!opens_directive(source, directive, "pragma"))
        return !starts_with(token_text(source, directive + 1), "include");
    return is_one_of(token_text(source, directive + 2), "pack push_macro pop_macro once") ||
           is_one_of(token_text(source, directive + 3), "diagnostic visibility");
}

/* Returns where the last line starts; or `from`. */
static size_t add_line_ends(Draft *draft, const Source *source, size_t from, size_t to)
{
    size_t line = from;
    for (size_t at = from; at < to; at++) {
        if (is_line_end(source->text + at)) {
            text_put(&draft->text, "\n");
            line = at + 1;
        }
    }
    return line;
}

/* `written` characters stand for the span's first ones already. */
static void add_remains(Draft *draft, const Source *source, Span span, size_t written)
{
    size_t copied = span.start;
    const size_t end = token_from(source, span.end);
    for (size_t n = token_from(source, span.start); n < end; n++) {
        if (!source->tokens.items[n].opens_directive || !affects_later_text(source, n))
            continue;
        const size_t start = source->tokens.items[n].start;
        add_line_ends(draft, source, copied, start);
        copied = directive_end_offset(source, n);
        text_add(&draft->text, source->text + start, copied - start);
    }
    const size_t line = add_line_ends(draft, source, copied, span.end);
    const size_t kept = line == span.start ? line + written : line;
    if (kept < span.end && !is_line_end(source->text + span.end))
        add_spaces(draft, span.end - kept);
}

void draft_blank(Draft *draft, const Source *source, Span span)
{
    add_remains(draft, source, span, 0);
}

static void add_draft(Draft *draft, const Draft *inner)
{
    EACH(mark, inner->marks)
        PUSH(draft->marks, {draft->text.length + mark->offset, mark->line, mark->is_generated});
    text_put(&draft->text, text_string(&inner->text));
}

void draft_copy(Draft *draft, const Source *source, Span span, Splices splices)
{
    size_t copied = span.start;
    for (size_t n = COUNT_SPANS_BEFORE(splices, span, span.start);
         n < splices.count && splices.items[n].span.start <= span.end; n++) {
        const Splice *one = &splices.items[n];
        if (one->span.start < copied || one->span.end > span.end)
            continue;
        text_add(&draft->text, source->text + copied, one->span.start - copied);
        copied = one->span.end;
        const size_t before = draft->text.length;
        if (one->draft) {
            add_draft(draft, one->draft);
            draft_seek(draft, source, copied);
        } else {
            text_put(&draft->text, one->text);
            add_remains(draft, source, one->span, draft->text.length - before);
        }
    }
    text_add(&draft->text, source->text + copied, span.end - copied);
}

Source spliced_source(const Source *source, Splices splices)
{
    Draft draft = {0};
    sort_splices(splices);
    draft_copy(&draft, source, (Span){byte_order_mark_length(source->text), source->length},
               splices);
    Source made = source_from(source->path, text_string(&draft.text), draft.text.length);
    made.lines.marks = draft.marks;
    return made;
}
