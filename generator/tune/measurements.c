/* Each line stands alone, so a damaged one costs only itself. */
#include "tune/measurements.h"

#include "support/files.h"
#include "support/map.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { FORMAT = 1, LONGEST_ARCHITECTURE = 31, LONGEST_LINE = 1 << 16 };

typedef struct {
    Location first;
    size_t count;
} Skipped;

typedef struct {
    Rounds rounds;
    Skipped damaged, newer;
    Map strings;
} TuningFile;

/* Interns the string, since a long file repeats the same few. */
static const char *interned(TuningFile *file, const char *string)
{
    char *copy = map_get(&file->strings, string);
    if (!copy) {
        copy = format("%s", string);
        map_put(&file->strings, copy, copy);
    }
    return copy;
}

/* The name becomes part of a wrapper's name, so it must be an identifier's tail. */
static bool is_architecture(const char *name)
{
    const size_t length = strlen(name);
    return length && length <= LONGEST_ARCHITECTURE &&
           strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_") == length;
}

static bool is_count(double number)
{
    return number >= 1 && number <= 0x1p64;
}

static bool read_timings(TuningFile *file, json_t *times, Round *round)
{
    round->timings.items = arena_alloc(json_object_size(times) * sizeof(Timing));
    const char *label = NULL;
    json_t *time = NULL;
    json_object_foreach(times, label, time)
    {
        if (!is_count(json_number_value(time)))
            return false;
        round->timings.items[round->timings.count++] =
            (Timing){interned(file, label), json_number_value(time)};
    }
    return json_is_object(times);
}

static bool read_round(TuningFile *file, json_t *line, Round *round)
{
    json_t *times = NULL;
    if (json_unpack(line, "{s:s, s:s, s:s, s:s, s:s, s:F, s:[FFF!], s:F, s:o}", "kernel",
                    &round->kernel, "fingerprint", &round->fingerprint, "backend", &round->backend,
                    "architecture", &round->architecture, "device", &round->device,
                    "multiprocessors", &round->multiprocessors, "size", &round->size[0],
                    &round->size[1], &round->size[2], "launches", &round->launches, "nanoseconds",
                    &times) != 0)
        return false;
    const char **const strings[] = {&round->kernel, &round->fingerprint, &round->backend,
                                    &round->architecture, &round->device};
    for (size_t n = 0; n < COUNT_OF(strings); n++)
        *strings[n] = interned(file, *strings[n]);
    return is_architecture(round->architecture) && is_count(round->multiprocessors) &&
           is_count(round->launches) && is_count(round->size[0]) && is_count(round->size[1]) &&
           is_count(round->size[2]) && read_timings(file, times, round);
}

static void skip(Skipped *skipped, Location where)
{
    if (skipped->count++ == 0)
        skipped->first = where;
}

static void read_line(TuningFile *file, const char *line, size_t length, Location where)
{
    /* Files that an editor saved may have been joined, so any line can start with the mark. */
    size_t start = byte_order_mark_length(line);
    start += strspn(line + start, " \t\r");
    if (start >= length)
        return;
    json_t *parsed = length > LONGEST_LINE
                         ? NULL
                         : json_loadb(line + start, length - start, JSON_DECODE_INT_AS_REAL, NULL);
    const double version = json_number_value(json_object_get(parsed, "format"));
    Round round = {.where = where};
    if (version > FORMAT)
        skip(&file->newer, where);
    else if (version == FORMAT && read_round(file, parsed, &round))
        PUSH(file->rounds, memcpy(NEW(Round), &round, sizeof round));
    else
        skip(&file->damaged, where);
    json_decref(parsed);
}

static void warn_of(Skipped skipped, const char *what)
{
    if (skipped.count)
        warn_at(WARNING_TUNING, skipped.first, "this line %s, and is skipped%s", what,
                skipped.count > 1 ? format(" (so are %zu more)", skipped.count - 1) : "");
}

Rounds read_rounds(const char *path, Text text)
{
    /* A parsed line is many times its size, so it stays out of the arena that templates use. */
    json_set_alloc_funcs(malloc, free);
    TuningFile file = {0};
    Location where = {.file = path};
    for (size_t at = 0; at < text.length;) {
        const char *line = text.bytes + at;
        const char *end = memchr(line, '\n', text.length - at);
        const size_t length = end ? (size_t)(end - line) : text.length - at;
        where.line++;
        read_line(&file, line, length, where);
        at += length + 1;
    }
    warn_of(file.damaged, "is cut short or is not a measurement");
    warn_of(file.newer, "has the format of a newer kgen");
    return file.rounds;
}

double nanoseconds_of(const Round *round, const char *label)
{
    EACH(timing, round->timings)
        if (equal(timing->label, label))
            return timing->nanoseconds;
    return 0;
}
