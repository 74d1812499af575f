/* Runs nvcc or hipcc on the generated source, for one architecture, and reads from its log the
 * registers, spills and shared memory of each function. */
#ifndef KGEN_COMPILER_H
#define KGEN_COMPILER_H

#include "report/compiler_log.h"
#include "report/workspace.h"

/* What the flags after `--` ask of nvcc. */
typedef struct {
    int most_registers;  /* -maxrregcount, or 0 */
    bool is_relocatable; /* callees are compiled apart from their kernels */
} CompilerSettings;

CompilerSettings compiler_settings(const Options *options);
/* False after reporting an error. */
bool compile_for_usages(const Workspace *workspace, const char *architecture,
                        const Options *options, Usages *usages);

#endif
