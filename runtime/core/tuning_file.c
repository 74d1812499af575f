/* Appends the tuner's rounds to the file that KGEN_TUNE names, as one line of JSON each.
 *
 * Each line is written whole, under a lock on the file, as soon as its round has ended. So a run
 * that is killed loses at most that line, and several processes, such as MPI ranks, can share one
 * file. */
#include "tuning_file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

static int file = -1;
static bool has_failed;

static void give_up(const char *action)
{
    (void)fprintf(stderr, "kgen: warning: cannot %s KGEN_TUNE's file '%s': %s; tuning is off\n",
                  action, getenv("KGEN_TUNE"), strerror(errno));
    has_failed = true;
}

bool kgen_tuning_file_is_open(void)
{
    const char *path = getenv("KGEN_TUNE");
    if (file < 0 && !has_failed && path) {
        file = open(path, O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
        if (file < 0)
            give_up("open");
    }
    return file >= 0 && !has_failed;
}

static void put_string(FILE *line, const char *before, const char *string)
{
    (void)fprintf(line, "%s\"", before);
    for (const unsigned char *at = (const unsigned char *)string; *at; at++)
        (void)fprintf(line, *at < ' ' || *at == '"' || *at == '\\' ? "\\u%04x" : "%c", *at);
    (void)fputc('"', line);
}

/* Integers only, which no locale spells differently. */
static void put_record(FILE *line, const kgen_round_record *record)
{
    put_string(line, "{\"format\": 1, \"kernel\": ", record->kernel);
    put_string(line, ", \"fingerprint\": ", record->fingerprint);
    put_string(line, ", \"backend\": ", record->device->backend);
    put_string(line, ", \"architecture\": ", record->device->architecture);
    put_string(line, ", \"device\": ", record->device->name);
    (void)fprintf(line,
                  ", \"multiprocessors\": %d, \"size\": [%" PRIu64 ", %" PRIu64 ", %" PRIu64
                  "], \"launches\": %" PRIu64 ", \"nanoseconds\": {",
                  record->device->multiprocessors, record->size[0], record->size[1],
                  record->size[2], record->launches);
    const char *separator = "";
    for (uint32_t n = 0; n < record->count; n++) {
        if (record->nanoseconds[n]) {
            put_string(line, separator, record->labels[n]);
            (void)fprintf(line, ": %" PRIu64, record->nanoseconds[n]);
            separator = ", ";
        }
    }
    (void)fputs("}}\n", line);
}

static bool ends_mid_line(void)
{
    const off_t size = lseek(file, 0, SEEK_END);
    char last = '\n';
    return size > 0 && pread(file, &last, 1, size - 1) == 1 && last != '\n';
}

static bool write_all(const char *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        const ssize_t written = write(file, bytes + done, length - done);
        if (written < 0 && errno != EINTR)
            return false;
        done += written > 0 ? (size_t)written : 0;
    }
    return true;
}

void kgen_tuning_file_append(const kgen_round_record *record)
{
    if (!kgen_tuning_file_is_open())
        return;
    /* Where the file system has no locks, O_APPEND and a single write still keep lines apart. */
    (void)flock(file, LOCK_EX);
    char *text = NULL;
    size_t length = 0;
    FILE *line = open_memstream(&text, &length);
    if (line) {
        (void)fputs(ends_mid_line() ? "\n" : "", line);
        put_record(line, record);
    }
    if (!line || fclose(line) != 0 || !write_all(text, length))
        give_up("write to");
    (void)flock(file, LOCK_UN);
    free(text);
}
