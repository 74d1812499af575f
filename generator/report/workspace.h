/* A temporary folder in which the generated source can be compiled before any output is written. */
#ifndef KGEN_WORKSPACE_H
#define KGEN_WORKSPACE_H

#include "plan/plan.h"

typedef struct {
    const char *folder; /* NULL if it could not be made */
    const char *source;
    Strings flags; /* that make a compiler see what the parse saw */
} Workspace;

/* False after reporting an error. Either way it is to be closed. */
bool open_workspace(const Module *module, Plans plans, const Options *options,
                    Workspace *workspace);
void close_workspace(const Workspace *workspace);

#endif
