/* Each file is written in full beside its place, and only then are they all renamed. */
#include "emit/outputs.h"

#include "support/diagnostics.h"
#include "support/files.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const Output *output;
    const char *place; /* with links followed, so that a link stays one */
    const char *draft; /* NULL for a device or a pipe, which is written to directly */
} Pending;

static bool fail(const char *path)
{
    error_at((Location){.file = path}, "cannot write this file: %s", strerror(errno));
    return false;
}

static bool is_special(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode);
}

static bool are_distinct(Outputs outputs, Strings inputs)
{
    const size_t mark = diagnostics_mark();
    EACH(output, outputs) {
        const Location where = {.file = output->path};
        EACH(input, inputs)
            if (same_file(output->path, *input))
                error_at(where, "this output would overwrite the input '%s'", *input);
        for (const Output *earlier = outputs.items; earlier < output; earlier++)
            if (same_file(output->path, earlier->path) && !is_special(output->path))
                error_at(where, "two outputs would both be written to this file");
    }
    return !has_errors_since(mark);
}

static bool fill(FILE *file, const Output *output)
{
    if (!file)
        return fail(output->path);
    const bool is_written = fputs(output->text, file) != EOF;
    return (fclose(file) == 0 && is_written) || fail(output->path);
}

static bool write_draft(Pending *pending)
{
    char *draft = format("%s.kgen-XXXXXX", path_folder(pending->place));
    const int descriptor = mkstemp(draft);
    if (descriptor < 0)
        return fail(pending->output->path);
    pending->draft = draft;
    const mode_t mask = umask(0);
    umask(mask);
    fchmod(descriptor, (S_IRUSR | S_IWUSR | S_IRGRP | S_IWGRP | S_IROTH | S_IWOTH) & ~mask);
    return fill(fdopen(descriptor, "w"), pending->output);
}

void write_outputs(Outputs outputs, Strings inputs)
{
    bool is_well = are_distinct(outputs, inputs);
    /* A signal waits until the drafts are renamed or removed; a size limit becomes an error. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    signal(SIGXFSZ, SIG_IGN);

    LIST(Pending) pendings = {0};
    sigprocmask(SIG_BLOCK, &all, &before);
    EACH(output, outputs) {
        Pending pending = {.output = output, .place = path_resolved(output->path)};
        is_well = is_well && (is_special(output->path) || write_draft(&pending));
        PUSH(pendings, pending);
    }
    EACH(pending, pendings) {
        if (is_well && !pending->draft) {
            /* A pipe may block for ever, and must stay interruptible. */
            sigprocmask(SIG_SETMASK, &before, NULL);
            is_well = fill(fopen(pending->output->path, "w"), pending->output);
            sigprocmask(SIG_BLOCK, &all, NULL);
        }
    }
    EACH(pending, pendings) {
        if (is_well && pending->draft && rename(pending->draft, pending->place) != 0)
            is_well = fail(pending->output->path);
        if (!is_well && pending->draft)
            unlink(pending->draft);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
}
