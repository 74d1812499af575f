/* The command that compiles the host source of a C input. */
#ifndef KGEN_FLAGS_HOST_COMMAND_H
#define KGEN_FLAGS_HOST_COMMAND_H

#include "flags/arguments.h"

/* The host's flags as they stand, except that warnings stay warnings. After them come those of the
 * other flags that could make the two parts of the input disagree. */
Strings flags_for_host_source(const CompilerArguments *arguments);
/* The host source that a generated source names; NULL if it has none. */
const char *host_source_of(const char *source);

#endif
