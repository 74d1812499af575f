/* Handles the OpenMP and OpenACC directives in a function that a kernel reaches. `omp atomic` is
 * kept (omp_atomic.h), `omp simd` is removed (omp_simd.h), and any other is an error. */
#ifndef KGEN_LOWER_OPENMP_H
#define KGEN_LOWER_OPENMP_H

#include "clang/lower/context.h"

/* Call it before the function's body is lowered. */
void apply_directives(Lowering *lowering);
/* Whether the definition holds one that starts with one of these words, after "omp" or "acc". */
bool has_directive(const FunctionTable *table, CXCursor function, const char *constructs);

#endif
