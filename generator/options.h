/* The command line, and the table of backends. */
#ifndef KGEN_OPTIONS_H
#define KGEN_OPTIONS_H

#include "support/arena.h"

#include <stdbool.h>

typedef enum { BACKEND_CUDA, BACKEND_HIP, BACKEND_CPU, BACKEND_COUNT } BackendId;

typedef struct {
    BackendId id;
    const char *name;
    const char *macro;     /* defined for INPUT */
    const char *extension; /* of the generated source */
    bool is_gpu;
    int widest_warp;
    int parameter_bytes; /* that one launch can carry */
} Backend;

typedef struct {
    bool wanted, lists_system_headers, has_phony_targets;
    const char *path;
    Strings targets; /* as they are to be written */
} DepfileOptions;

typedef struct {
    const Backend *backend;
    const char *input, *source, *header;
    const char *fortran; /* NULL if not wanted */
    DepfileOptions depfile;
    Strings parse_flags;    /* -I, -D and the like, in the order given */
    Strings compiler_flags; /* what follows `--`, whole */
    int max_threads, min_blocks, warp_size;
    bool explain;
    bool report, json;
    Strings architectures;
    bool tune;
    const char *tuned; /* NULL if not given */
} Options;

typedef enum { OPTIONS_RUN, OPTIONS_ANSWERED, OPTIONS_BAD } OptionsOutcome;

OptionsOutcome read_options(int argc, char **argv, Options *options);

#endif
