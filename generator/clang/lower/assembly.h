/* Inline assembly. libclang shows no instructions, so they are read from the function's text. */
#ifndef KGEN_LOWER_ASSEMBLY_H
#define KGEN_LOWER_ASSEMBLY_H

#include "clang/lower/context.h"

Effects effects_of_own_assembly(Lowering *lowering);
void add_rejected_assembly(Lowering *lowering, const CompilerError *error);

#endif
