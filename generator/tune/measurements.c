/* Each line stands alone, so a damaged one costs only itself. */
#include "tune/measurements.h"

#include "emit/template.h"
#include "support/files.h"

#include <string.h>

enum { FORMAT = 1, LONGEST_ARCHITECTURE = 31 };

typedef struct {
    Location first;
    size_t count;
} Skipped;

/* It becomes part of a wrapper's name. */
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

static bool read_round(json_t *line, Round *round)
{
    json_t *times = NULL;
    if (json_unpack(line, "{s:s, s:s, s:s, s:s, s:s, s:F, s:[FFF!], s:F, s:o}", "kernel",
                    &round->kernel, "fingerprint", &round->fingerprint, "backend", &round->backend,
                    "architecture", &round->architecture, "device", &round->device,
                    "multiprocessors", &round->multiprocessors, "size", &round->size[0],
                    &round->size[1], &round->size[2], "launches", &round->launches, "nanoseconds",
                    &times) != 0)
        return false;
    bool is_sound = json_is_object(times) && is_architecture(round->architecture) &&
                    is_count(round->multiprocessors) && is_count(round->launches);
    for (int axis = 0; axis < KGEN_MAX_RANK; axis++)
        is_sound &= is_count(round->size[axis]);
    const char *label = NULL;
    json_t *time = NULL;
    json_object_foreach(times, label, time)
    {
        is_sound &= is_count(json_number_value(time));
        PUSH(round->timings, {label, json_number_value(time)});
    }
    return is_sound;
}

static void skip(Skipped *skipped, Location where)
{
    if (skipped->count++ == 0)
        skipped->first = where;
}

static void warn_of(Skipped skipped, const char *what)
{
    if (skipped.count)
        warn_at(WARNING_TUNING, skipped.first, "this line %s, and is skipped%s", what,
                skipped.count > 1 ? format(" (so are %zu more)", skipped.count - 1) : "");
}

Rounds read_rounds(const char *path, const char *text, size_t length)
{
    Rounds rounds = {0};
    Skipped damaged = {0};
    Skipped newer = {0};
    Location where = {.file = path};
    new_data(); /* jansson allocates in the arena from here on */
    for (size_t at = 0; at < length;) {
        const char *end = memchr(text + at, '\n', length - at);
        const size_t size = end ? (size_t)(end - text) - at : length - at;
        const char *line = slice(text + at, size);
        at += size + 1;
        where.line++;
        /* Files that an editor saved may have been joined, so any line can start with the mark. */
        const size_t mark = byte_order_mark_length(line);
        if (mark + strspn(line + mark, " \t\r") == size)
            continue;
        json_t *parsed = json_loadb(line + mark, size - mark, JSON_DECODE_INT_AS_REAL, NULL);
        const double version = json_number_value(json_object_get(parsed, "format"));
        Round round = {.where = where};
        if (version > FORMAT)
            skip(&newer, where);
        else if (version == FORMAT && read_round(parsed, &round))
            PUSH(rounds, round);
        else
            skip(&damaged, where);
    }
    warn_of(damaged, "is cut short or is no measurement");
    warn_of(newer, "has the format of a newer kgen");
    return rounds;
}

double nanoseconds_of(const Round *round, const char *label)
{
    EACH(timing, round->timings)
        if (equal(timing->label, label))
            return timing->nanoseconds;
    return 0;
}
