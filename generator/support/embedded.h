/* The templates and headers that are compiled into the binary, so that it runs from anywhere. */
#ifndef KGEN_EMBEDDED_H
#define KGEN_EMBEDDED_H

#include <stddef.h>

/* The made-up folder in which libclang finds them. */
#define BUILT_IN_FOLDER "/kgen-built-in/"

typedef struct {
    const char *name;
    const char *text;
    size_t size;
} EmbeddedFile;

/* Ends with a NULL name. */
extern const EmbeddedFile embedded_files[];

#endif
