/* Reads a tuning file, which a program writes under KGEN_TUNE. Each line is a JSON object with the
 * times of one round. docs/tuning.md has the format. */
#ifndef KGEN_MEASUREMENTS_H
#define KGEN_MEASUREMENTS_H

#include "support/diagnostics.h"

#include <kgen/abi.h>

#define DEFAULT_LABEL "default"

typedef struct {
    const char *label;
    double nanoseconds;
} Timing;

/* One round: launches of similar size, in which the default and each candidate ran once. */
typedef struct {
    Location where;
    const char *kernel, *fingerprint, *backend, *architecture, *device;
    double multiprocessors;
    double size[KGEN_MAX_RANK];
    double launches; /* that it stands for */
    LIST(Timing) timings;
} Round;

typedef LIST(const Round *) Rounds;

/* Warns of the lines that it skips. `path` only names the text in those warnings. */
Rounds read_rounds(const char *path, Text text);
/* 0 if the round has no time under this label. */
double nanoseconds_of(const Round *round, const char *label);

#endif
