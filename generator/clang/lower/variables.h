/* Lowers the declaration of a local variable to IR_DECLARE and its initialisation. Each name of a
 * structured binding becomes a reference to a field of a hidden variable. */
#ifndef KGEN_LOWER_VARIABLES_H
#define KGEN_LOWER_VARIABLES_H

#include "clang/lower/context.h"

Ir *lower_declaration(Lowering *lowering, const Node *node);

#endif
