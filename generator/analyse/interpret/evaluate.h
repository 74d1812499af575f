/* Runs IR nodes on the abstract machine. */
#ifndef KGEN_INTERPRET_EVALUATE_H
#define KGEN_INTERPRET_EVALUATE_H

#include "analyse/interpret/machine.h"

/* Leaves the machine in the state after the node. */
const Value *evaluate(Machine *machine, const Ir *node);
/* Parameters past the last argument get their defaults, or else stand-ins that lead nowhere. */
const Value *call_function(Machine *machine, const Function *function,
                           const Value *const *arguments, size_t count);

#endif
