/* Loads and stores through abstract pointers. Those of local variables are carried out (see
 * locals.h). Those of arrays and globals are recorded as the machine's raw accesses, and a load
 * from there gives an unknown value. */
#ifndef KGEN_INTERPRET_MEMORY_H
#define KGEN_INTERPRET_MEMORY_H

#include "analyse/interpret/machine.h"

/* The offset from an array's pointer, in the form that raw accesses have. */
Polynomial as_offset(Symbols *symbols, Polynomial offset);

const Value *load(Machine *machine, const Value *pointer, Type type);
void store(Machine *machine, const Value *pointer, Type type, const Value *value);

#endif
