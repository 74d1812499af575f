/* Refuses the uses of a symbol that no launcher sees, and that would give the host and a GPU
 * different values: a launch by hand or by a library that reads a plain one, and host code that
 * assigns a marked one. */
#ifndef KGEN_SYMBOL_CHECKS_H
#define KGEN_SYMBOL_CHECKS_H

#include "clang/reading.h"

/* After the kernels are lowered. */
void check_symbol_uses(const ModuleReader *reader);

#endif
