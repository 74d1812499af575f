/* Finds out whether each iteration of a `#pragma kgen for` assigns an outer variable before it
 * reads it, so that the variable can be private.
 *
 * This runs the IR on what is known of it: which bytes of those variables are sure to be assigned,
 * and which locals hold a constant or an address. Loops of constant length are unrolled, so
 *
 *     for (s = 0; s < 4; s++) stencil[s] = u[i + s];
 *
 * assigns all of `stencil`. An address that gets out of sight counts as a load and a store. */
#ifndef KGEN_PRIVATE_VARIABLES_H
#define KGEN_PRIVATE_VARIABLES_H

#include "model.h"

/* Sets `store`, `early_load` and `address_use` of the loop's variables. */
void find_private_variables(const Function *function, OutlinedLoop *loop);

#endif
