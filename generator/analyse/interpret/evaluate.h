/* The interpreter's main loop: it runs an IR node on the machine, and gives the node's abstract
 * value. A call is inlined. Both ways of a branch are run from the same state, and then joined. */
#ifndef KGEN_INTERPRET_EVALUATE_H
#define KGEN_INTERPRET_EVALUATE_H

#include "analyse/interpret/machine.h"

/* Leaves the machine in the state after the node. */
const Value *evaluate(Machine *machine, const Ir *node);
/* Parameters past the last argument get their defaults, or else null or unknown values. */
const Value *call_function(Machine *machine, const Function *function,
                           const Value *const *arguments, size_t count);

#endif
