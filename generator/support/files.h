/* Reading files and working with their paths. */
#ifndef KGEN_FILES_H
#define KGEN_FILES_H

#include "support/text.h"

enum { FILE_LIMIT_MIB = 16 };

/* The whole file. False with errno set on failure: EFBIG past the limit. */
bool read_file_up_to(const char *path, int mib, Text *text);
/* Up to FILE_LIMIT_MIB. */
bool read_file(const char *path, Text *text);
/* Why the latest read failed. */
const char *read_failure(void);
size_t byte_order_mark_length(const char *text);

const char *path_name(const char *path);
/* Up to and including the last slash; "" if there is none. */
const char *path_folder(const char *path);
/* From the last dot of the name; "" if there is none. */
const char *path_extension(const char *path);
const char *path_without_extension(const char *path);
/* Absolute, with links resolved. The file itself need not exist. */
const char *path_resolved(const char *path);
/* How the file `from` names the file `to` in an #include. */
const char *path_between(const char *from, const char *to);
bool same_file(const char *a, const char *b);

#endif
