/* Collects messages in a list. diagnostics_flush() sorts them by place, drops repeats, and prints
 * them as gcc does, with the source line and a caret. */
#include "support/diagnostics.h"

#include "support/files.h"
#include "support/map.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef enum { ERROR, WARNING, NOTE } Severity;
typedef enum { AS_ALL, NEVER_ERROR, ALWAYS_ERROR } Promotion;

typedef struct {
    Location where;
    const char *text;
} Message;

typedef struct {
    Severity severity;
    size_t order;
    Message message;
    LIST(Message) notes;
} Diagnostic;

enum { MOST_SHOWN = 200, WIDEST_QUOTED_LINE = 400 };

static struct {
    const char *name;
    bool is_off;
    Promotion promotion;
} warnings[WARNING_COUNT] = {
    [WARNING_C_MEANING] = {.name = "c-meaning", .is_off = true},
    [WARNING_EMPTY_INPUT] = {.name = "empty-input"},
    [WARNING_GUARDED_WARP] = {.name = "guarded-warp"},
    [WARNING_HOST_API] = {.name = "host-api"},
    [WARNING_IGNORED_CLAUSE] = {.name = "ignored-clause"},
    [WARNING_MAXRREGCOUNT] = {.name = "maxrregcount"},
    [WARNING_RACE] = {.name = "race"},
    [WARNING_SPILL] = {.name = "spill"},
    [WARNING_TUNING] = {.name = "tuning"},
    [WARNING_UNSEEN_CALLEE] = {.name = "unseen-callee"},
};
static bool warnings_are_errors;
static bool warnings_are_silent;

static LIST(Diagnostic) held;
static bool latest_is_silent;

static void hold(Severity severity, Location where, const char *text)
{
    PUSH(held, {.severity = severity, .order = held.count, .message = {where, text}});
    latest_is_silent = false;
}

void error_at(Location where, const char *pattern, ...)
{
    va_list values;
    va_start(values, pattern);
    hold(ERROR, where, format_list(pattern, values));
    va_end(values);
}

void warn_at(Warning warning, Location where, const char *pattern, ...)
{
    latest_is_silent = warnings[warning].is_off || warnings_are_silent;
    if (latest_is_silent)
        return;
    const Promotion promotion = warnings[warning].promotion;
    const bool is_error = promotion == AS_ALL ? warnings_are_errors : promotion == ALWAYS_ERROR;
    va_list values;
    va_start(values, pattern);
    hold(is_error ? ERROR : WARNING, where,
         format("%s [-W%s%s]", format_list(pattern, values), is_error ? "error=" : "",
                warnings[warning].name));
    va_end(values);
}

void note_at(Location where, const char *pattern, ...)
{
    if (latest_is_silent || !held.count)
        return;
    va_list values;
    va_start(values, pattern);
    PUSH(held.items[held.count - 1].notes, {where, format_list(pattern, values)});
    va_end(values);
}

static bool skip_prefix(const char **option, const char *prefix)
{
    const bool found = starts_with(*option, prefix);
    *option += found ? strlen(prefix) : 0;
    return found;
}

bool warnings_configure(const char *option)
{
    const bool negated = skip_prefix(&option, "no-");
    if (equal(option, "error"))
        warnings_are_errors = !negated;
    if (is_one_of(option, "error all extra"))
        return true;
    const bool about_errors = skip_prefix(&option, "error=");
    for (size_t n = 0; n < WARNING_COUNT; n++) {
        if (!equal(option, warnings[n].name))
            continue;
        if (about_errors)
            warnings[n].promotion = negated ? NEVER_ERROR : ALWAYS_ERROR;
        if (!about_errors || !negated)
            warnings[n].is_off = negated;
        return true;
    }
    return false;
}

void warnings_silence(void)
{
    warnings_are_silent = true;
}

bool warning_is_named_error(Warning warning)
{
    return warnings[warning].promotion == ALWAYS_ERROR && !warnings[warning].is_off &&
           !warnings_are_silent;
}

Strings warning_names(void)
{
    Strings names = {0};
    for (size_t n = 0; n < WARNING_COUNT; n++)
        PUSH(names, warnings[n].name);
    return names;
}

size_t diagnostics_mark(void)
{
    return held.count;
}

bool has_errors_since(size_t mark)
{
    for (size_t n = mark; n < held.count; n++)
        if (held.items[n].severity == ERROR)
            return true;
    return false;
}

void diagnostics_discard_since(size_t mark)
{
    held.count = mark;
}

static const char *colour(const char *escape)
{
    const char *terminal = getenv("TERM");
    const char *refused = getenv("NO_COLOR");
    const bool wanted = !(refused && *refused) && !(terminal && equal(terminal, "dumb"));
    return wanted && isatty(STDERR_FILENO) ? escape : "";
}

static const char *source_line(Map *files, Location where)
{
    Text *text = map_get(files, where.file);
    if (!text) {
        text = NEW(Text);
        read_file(where.file, text);
        map_put(files, where.file, text);
    }
    const char *line = text_string(text);
    for (unsigned n = 1; line && n < where.line; n++) {
        line = strchr(line, '\n');
        line = line ? line + 1 : NULL;
    }
    return line;
}

static void quote_source(Map *files, Location where)
{
    const char *line = source_line(files, where);
    const size_t length = line ? strcspn(line, "\r\n") : 0;
    if (!length || length > WIDEST_QUOTED_LINE)
        return;
    const size_t first = byte_order_mark_length(line);
    Text indent = {0};
    for (size_t at = first; at + 1 < where.column && at < length; at++) {
        const bool continues_character = (line[at] & 0xC0) == 0x80;
        if (!continues_character)
            text_put(&indent, line[at] == '\t' ? "\t" : " ");
    }
    fprintf(stderr, "%5u | %.*s\n      | %s%s^%s\n", where.line, (int)(length - first),
            line + first, text_string(&indent), colour("\033[1;32m"), colour("\033[0m"));
}

static const char *place(Location where)
{
    if (!where.file)
        return "kgen";
    if (!where.line)
        return where.file;
    return where.column ? format("%s:%u:%u", where.file, where.line, where.column)
                        : format("%s:%u", where.file, where.line);
}

static void print(Map *files, Severity severity, Message message, bool quoted)
{
    static const char *const labels[] = {"error", "warning", "note"};
    static const char *const colours[] = {"\033[1;31m", "\033[1;35m", "\033[1;36m"};
    fprintf(stderr, "%s%s: %s%s:%s %s\n", colour("\033[1m"), place(message.where),
            colour(colours[severity]), labels[severity], colour("\033[0m"), message.text);
    if (quoted && message.where.file && message.where.column)
        quote_source(files, message.where);
}

static int by_position(const void *a, const void *b)
{
    const Diagnostic *first = a;
    const Diagnostic *second = b;
    const Location here = first->message.where;
    const Location there = second->message.where;
    const int files = strcmp(here.file ? here.file : "", there.file ? there.file : "");
    if (files)
        return files;
    if (here.line != there.line)
        return here.line < there.line ? -1 : 1;
    return first->order < second->order ? -1 : 1;
}

bool diagnostics_flush(void)
{
    const bool succeeded = !has_errors_since(0);
    if (held.count)
        qsort(held.items, held.count, sizeof(Diagnostic), by_position);
    Map files = {0};
    Map shown = {0};
    EACH(diagnostic, held) {
        const Message message = diagnostic->message;
        const char *key = format("%s %s", place(message.where), message.text);
        if (map_get(&shown, key))
            continue;
        map_put(&shown, key, diagnostic);
        if (shown.count > MOST_SHOWN)
            continue;
        print(&files, diagnostic->severity, message, true);
        EACH(note, diagnostic->notes)
            print(&files, NOTE, *note, !equal(place(note->where), place(message.where)));
    }
    if (shown.count > MOST_SHOWN)
        fprintf(stderr, "kgen: note: %zu more messages are not shown\n", shown.count - MOST_SHOWN);
    held.count = 0;
    return succeeded;
}
