/* The operands of a call or an operator. Compilers evaluate them in any order, so where one changes
 * what another uses, as in f(next(k), next(k)), the machine gives up. */
#ifndef KGEN_INTERPRET_OPERANDS_H
#define KGEN_INTERPRET_OPERANDS_H

#include "analyse/interpret/machine.h"

/* One value for each of the node's operands, and then NULL. */
const Value **evaluate_operands(Machine *machine, const Ir *node);

#endif
