/* Picks a kernel's winner from its measurements: the candidate that saves the most time, if any
 * beats the default by more than the noise. */
#ifndef KGEN_VERDICT_H
#define KGEN_VERDICT_H

#include "tune/measurements.h"

enum { FEWEST_ROUNDS = 6 };

typedef struct {
    size_t rounds;         /* behind the margin; with no winner, the most that any size has */
    const char *winner;    /* NULL: the default stays */
    double margin;         /* the default's time over the winner's */
    double indices_per_sm; /* the winner is for launches from this size up */
} Verdict;

/* `rounds` are those of one kernel on one architecture. */
Verdict judge(Rounds rounds, Strings labels);

#endif
