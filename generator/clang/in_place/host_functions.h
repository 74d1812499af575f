/* The entry to this folder: finds the host functions that hold loops under `#pragma kgen for`, and
 * runs each step on their loops.
 *
 *     nests.c         reads the loop, and those that collapse() joins to it
 *     surroundings.c  refuses a body that cannot leave its function
 *     repeated.c      finds the local constants and types that the kernel must declare again
 *     captures.c      decides how each outer variable is passed
 *     bounds.c        checks that the bounds can be evaluated once
 *     outlining.c     writes the kernel and the launch
 */
#ifndef KGEN_IN_PLACE_HOST_FUNCTIONS_H
#define KGEN_IN_PLACE_HOST_FUNCTIONS_H

#include "clang/compiler_errors.h"
#include "clang/in_place/nests.h"

typedef LIST(HostFunction) HostFunctions;

/* `sites` are INPUT's other pragmas. Reports each loop that cannot become a kernel. */
HostFunctions read_host_functions(UserFiles *files, PragmaSites loops, PragmaSites sites,
                                  bool is_c);
/* Replaces each loop, and the pragmas before it, with its launch. */
void splice_launches(const HostFunction *function, Splices *splices, bool is_in_cxx);

#endif
