/* Loads and stores through abstract pointers. Those of local variables are carried out, and all
 * others are noted as the machine's touches. */
#ifndef KGEN_INTERPRET_MEMORY_H
#define KGEN_INTERPRET_MEMORY_H

#include "analyse/interpret/machine.h"

/* The offset from an array's pointer, as a touch has it. */
Polynomial as_offset(Symbols *symbols, Polynomial offset);

const Value *load(Machine *machine, const Value *pointer, Type type);
void store(Machine *machine, const Value *pointer, Type type, const Value *value);

#endif
