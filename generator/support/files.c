/* Reads whole files, up to a size limit, and takes paths apart as text. */
#include "support/files.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static int latest_limit_mib;

bool read_file_up_to(const char *path, int mib, Text *text)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    const size_t limit = (size_t)mib << 20;
    latest_limit_mib = mib;
    struct stat status;
    if (fstat(fileno(file), &status) == 0 && (size_t)status.st_size <= limit)
        text_reserve(text, (size_t)status.st_size);
    char part[BUFSIZ];
    for (size_t got; text->length <= limit && (got = fread(part, 1, sizeof part, file));)
        text_add(text, part, got);
    const int failure = ferror(file) ? errno : text->length > limit ? EFBIG : 0;
    fclose(file);
    errno = failure;
    return !failure;
}

bool read_file(const char *path, Text *text)
{
    return read_file_up_to(path, FILE_LIMIT_MIB, text);
}

const char *read_failure(void)
{
    return errno == EFBIG ? format("it is larger than the limit of %d MiB", latest_limit_mib)
                          : strerror(errno);
}

size_t byte_order_mark_length(const char *text)
{
    return starts_with(text, "\xEF\xBB\xBF") ? 3 : 0;
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_folder(const char *path)
{
    return slice(path, (size_t)(path_name(path) - path));
}

const char *path_extension(const char *path)
{
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot : "";
}

const char *path_without_extension(const char *path)
{
    return slice(path, strlen(path) - strlen(path_extension(path)));
}

/* With a final slash. A compiler looks beside a link, not beside its target. */
static const char *resolved_folder(const char *path)
{
    char resolved[PATH_MAX];
    if (!realpath(format("%s.", path_folder(path)), resolved))
        return path_folder(path);
    return equal(resolved, "/") ? "/" : format("%s/", resolved);
}

const char *path_resolved(const char *path)
{
    char resolved[PATH_MAX];
    return realpath(path, resolved) ? format("%s", resolved)
                                    : format("%s%s", resolved_folder(path), path_name(path));
}

const char *path_between(const char *from, const char *to)
{
    const char *start = resolved_folder(from);
    const char *goal = resolved_folder(to);
    size_t shared = 0;
    for (size_t at = 0; start[at] && start[at] == goal[at]; at++)
        if (start[at] == '/')
            shared = at + 1;
    Text ups = {0};
    for (const char *at = start + shared; *at; at++)
        if (*at == '/')
            text_put(&ups, "../");
    return format("%s%s%s", text_string(&ups), goal + shared, path_name(to));
}

bool same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    if (stat(a, &first) == 0 && stat(b, &second) == 0)
        return first.st_dev == second.st_dev && first.st_ino == second.st_ino;
    return equal(path_resolved(a), path_resolved(b));
}
