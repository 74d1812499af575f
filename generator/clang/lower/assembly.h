/* Lowers inline assembly. libclang shows no instructions, so they are read from the function's
 * text. A statement that only computes (clang/instructions.h) becomes stores of unknown values to
 * its outputs. Any other is an opaque node, with the effects of all the assembly in its
 * function. */
#ifndef KGEN_LOWER_ASSEMBLY_H
#define KGEN_LOWER_ASSEMBLY_H

#include "clang/lower/context.h"

Ir *lower_assembly(Lowering *lowering, const Node *node);
void add_rejected_assembly(Lowering *lowering, const CompilerError *error);

#endif
