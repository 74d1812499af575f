/* Finds the functions that hold loops under `#pragma kgen for`, and reads those loops. */
#ifndef KGEN_IN_PLACE_HOST_FUNCTIONS_H
#define KGEN_IN_PLACE_HOST_FUNCTIONS_H

#include "clang/compiler_errors.h"
#include "clang/in_place/nests.h"

typedef LIST(HostFunction) HostFunctions;

/* `marked` are INPUT's other pragmas. Reports each loop that cannot become a kernel. */
HostFunctions read_host_functions(UserFiles *files, PragmaSites loops, PragmaSites sites,
                                  bool is_c);
/* Takes each loop out of a text, with the pragmas that stand before it, and puts its launch there.
 */
void splice_launches(const HostFunction *function, Splices *splices, bool is_in_cxx);

#endif
