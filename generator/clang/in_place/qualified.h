/* Passes a global that the body names with its scope, as `config::dt`. No parameter can have such a
 * name, so the kernel's copy of the body gets another. */
#ifndef KGEN_IN_PLACE_QUALIFIED_H
#define KGEN_IN_PLACE_QUALIFIED_H

#include "clang/in_place/nests.h"

/* The body only reads the variable. In a macro the name stays, and is refused as a host global. */
void pass_qualified(const HostFunction *function, Nest *nest, const Node *name);

#endif
