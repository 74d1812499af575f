/* Decides how each variable from outside a loop gets into its kernel.
 *
 * One that the body only reads is passed by value, and an array by its address. One that it assigns
 * is private. That is only right if each iteration assigns it before reading it, which
 * analyse/private_variables.h checks on the kernel's IR. */
#ifndef KGEN_IN_PLACE_CAPTURES_H
#define KGEN_IN_PLACE_CAPTURES_H

#include "clang/in_place/nests.h"

/* Both report what cannot be passed. The second needs the results of the first for every nest. */
void find_captures(const HostFunction *function, Nest *nest);
void check_private_captures(HostFunction *function, Nest *nest);

#endif
