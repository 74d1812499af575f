/* Code that also builds without OpenMP often drops its atomics then, because it expects one thread:
 *
 *     #ifdef _OPENMP
 *     #define ADD(x, e) _Pragma("omp atomic") x += e
 *     #else
 *     #define ADD(x, e) x += e
 *     #endif
 *
 * A kernel's calls run in parallel all the same, so they would race. */
#ifndef KGEN_MACROS_LOST_ATOMICS_H
#define KGEN_MACROS_LOST_ATOMICS_H

#include "model.h"
#include "clang/macros/reach.h"

/* Whether the compiler of kernels obeys OpenMP's directives itself. */
bool compiles_with_openmp(const Options *options);
/* `reach` is the kernel's, and the outline's latest. */
void refuse_lost_atomics(const Reach *reach, const Kernel *kernel);

#endif
