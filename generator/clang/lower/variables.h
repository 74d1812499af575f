/* Lowers the declarations of local variables. */
#ifndef KGEN_LOWER_VARIABLES_H
#define KGEN_LOWER_VARIABLES_H

#include "clang/lower/context.h"

Ir *lower_declaration(Lowering *lowering, const Node *node);

#endif
