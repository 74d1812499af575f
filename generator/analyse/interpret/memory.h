/* Loads and stores through abstract pointers. Those of local variables are carried out, and all
 * others are noted as the machine's touches. */
#ifndef KGEN_INTERPRET_MEMORY_H
#define KGEN_INTERPRET_MEMORY_H

#include "analyse/interpret/machine.h"

const Value *load(Machine *machine, const Value *pointer, Type type);
void store(Machine *machine, const Value *pointer, Type type, const Value *value);

#endif
