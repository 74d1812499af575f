/* Code that also builds without OpenMP often drops its atomics then, because it expects one thread:
 *
 *     #ifdef _OPENMP
 *     #define ATOMIC _Pragma("omp atomic")
 *     #else
 *     #define ATOMIC
 *     #endif
 *
 * A kernel's calls run in parallel all the same, so they would race. */
#ifndef KGEN_MACROS_LOST_ATOMICS_H
#define KGEN_MACROS_LOST_ATOMICS_H

#include "model.h"
#include "clang/macros/reach.h"

/* `reach` is the kernel's, and the outline's latest. */
void refuse_lost_atomics(const Reach *reach, const Kernel *kernel);

#endif
