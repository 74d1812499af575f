/* The command line. */
#ifndef KGEN_OPTIONS_H
#define KGEN_OPTIONS_H

#include "backends.h"
#include "flags/arguments.h"

#include <stdbool.h>

typedef struct {
    bool wanted, lists_system_headers, has_phony_targets;
    const char *path;
    Strings targets; /* as they are to be written */
} DepfileOptions;

typedef struct {
    const Backend *backend;
    const char *input, *source, *header;
    const char *fortran, *python, *host_source; /* NULL if not wanted */
    const char *python_library;                 /* from the module's folder */
    DepfileOptions depfile;
    Strings parse_flags;        /* -I, -D and the like, in the order given */
    CompilerArguments compiler; /* what follows `--` */
    Strings flag_files;         /* that arguments were read from */
    int max_threads, min_blocks, warp_size;
    bool explain, dump_ir;
    bool report, json;
    Strings architectures;
    bool tune;
    const char *tuned; /* NULL if not given */
} Options;

typedef enum { OPTIONS_RUN, OPTIONS_ANSWERED, OPTIONS_BAD } OptionsOutcome;

OptionsOutcome read_options(int argc, char **argv, Options *options);

#endif
