/* Refuses a static local variable that the host and a kernel would share, as in a singleton:
 *
 *     Settings &settings() { static Settings all; return all; }
 *
 * A GPU has its own instance of it, which never sees what the host has stored. */
#ifndef KGEN_STATIC_LOCALS_H
#define KGEN_STATIC_LOCALS_H

#include "clang/reading.h"

/* Call it after the kernels are lowered. */
void check_static_locals(const ModuleReader *reader);

#endif
