/* Writes models: small IR bodies for primitives, whose real bodies kgen does not read. A model does
 * to memory what the function does. For example, that of `sincos(x, s, c)` stores unknown values
 * through s and c. */
#ifndef KGEN_LOWER_MODELS_H
#define KGEN_LOWER_MODELS_H

#include "clang/lower/context.h"

Ir *model_primitive(Lowering *lowering);
/* The primitive that `#pragma omp atomic` calls on the address of its variable. */
Function *model_atomic_statement(CXType type, bool only_reads);
/* The primitive that stands for assembly which only computes, from one value to another. */
Function *model_instructions(Type type, int count, const char *reductions);
/* Makes a call of std::min, std::max or std::clamp give the number, and not a reference to it. */
void choose_by_value(Ir *call, Type type);

#endif
