/* Writes a run's files all together, or leaves them all as they were. */
#ifndef KGEN_OUTPUTS_H
#define KGEN_OUTPUTS_H

#include "support/arena.h"

typedef struct {
    const char *path, *text;
} Output;

typedef LIST(Output) Outputs;

/* Refuses to replace any of `inputs`. Reports what fails. */
void write_outputs(Outputs outputs, Strings inputs);

#endif
