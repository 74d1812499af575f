/* Reads a kernel's parameters. The clauses give each one a role, such as index or accumulator; the
 * rest are values that the launcher passes on. This checks that each type suits its role and can be
 * passed to a device, and spells the type for the launcher. */
#ifndef KGEN_PARAMETERS_H
#define KGEN_PARAMETERS_H

#include "clang/reading.h"

/* False after an error, or while a probe is pending. */
bool read_parameters(KernelReading *reading);

#endif
