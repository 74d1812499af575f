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
    const char *path;  /* NULL if it could not be created */
} Draft;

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

static bool write_draft(Draft *draft)
{
    char *path = format("%s.kgen-XXXXXX", path_folder(draft->place));
    const int descriptor = mkstemp(path);
    if (descriptor < 0)
        return fail(draft->output->path);
    draft->path = path;
    const mode_t mask = umask(0);
    umask(mask);
    fchmod(descriptor, (S_IRUSR | S_IWUSR | S_IRGRP | S_IWGRP | S_IROTH | S_IWOTH) & ~mask);
    return fill(fdopen(descriptor, "w"), draft->output);
}

/* A device or a pipe cannot be replaced, so it is written as it stands. */
static bool write_special_files(Outputs outputs)
{
    EACH(output, outputs)
        if (is_special(output->path) && !fill(fopen(output->path, "w"), output))
            return false;
    return true;
}

static void replace_regular_files(Outputs outputs)
{
    LIST(Draft) drafts = {0};
    bool is_well = true;
    EACH(output, outputs) {
        if (is_well && !is_special(output->path)) {
            Draft draft = {.output = output, .place = path_resolved(output->path)};
            is_well = write_draft(&draft);
            PUSH(drafts, draft);
        }
    }
    EACH(draft, drafts) {
        if (is_well && rename(draft->path, draft->place) != 0)
            is_well = fail(draft->output->path);
        if (!is_well && draft->path)
            unlink(draft->path);
    }
}

void write_outputs(Outputs outputs, Strings inputs)
{
    if (!are_distinct(outputs, inputs) || !write_special_files(outputs))
        return;
    /* A signal waits until the drafts are renamed or removed; a size limit becomes an error. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    signal(SIGXFSZ, SIG_IGN);
    sigprocmask(SIG_BLOCK, &all, &before);
    replace_regular_files(outputs);
    sigprocmask(SIG_SETMASK, &before, NULL);
}
