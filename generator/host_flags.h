/* The flags of a project's host sources, as far as kernels share them. */
#ifndef KGEN_HOST_FLAGS_H
#define KGEN_HOST_FLAGS_H

#include "backends.h"
#include "support/arena.h"

typedef struct {
    Strings words;
    Strings forced_includes; /* of the host's flags, which are not among the words */
    Strings files;           /* that the words were read from */
} CommandLine;

/* Replaces each run of host flags among the words by those that the backend's compiler should get.
 * Reports what fails. */
bool share_host_flags(const Backend *backend, CommandLine *line);

#endif
