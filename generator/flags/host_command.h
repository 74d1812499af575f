/* kgen can split a C input into device code and a host source, which the user's own C compiler
 * compiles. These functions give kgen-compile that source's path and flags. */
#ifndef KGEN_FLAGS_HOST_COMMAND_H
#define KGEN_FLAGS_HOST_COMMAND_H

#include "flags/arguments.h"

/* The host's flags as they are, but without -Werror. After them come those of the device compiler's
 * flags that both parts of the input must agree on, such as macros. */
Strings flags_for_host_source(const CompilerArguments *arguments);
/* The host source that a generated source names; NULL if it has none. */
const char *host_source_of(const char *source);

#endif
