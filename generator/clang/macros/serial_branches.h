/* Code that also builds without a GPU, or without OpenMP, often expects one thread there:
 *
 *     #ifdef __CUDA_ARCH__
 *         atomicAdd(p, v);
 *     #else
 *         *p += v;
 *     #endif
 *
 * A kernel's calls run in parallel on every backend, so the second branch would race. This compares
 * each #if in a function, each macro and each helper that a kernel reaches with what it would be on
 * the other platforms. It refuses one that has lost its atomics, barriers, warp functions or thread
 * indices, and a kernel that has lost all its work. */
#ifndef KGEN_MACROS_SERIAL_BRANCHES_H
#define KGEN_MACROS_SERIAL_BRANCHES_H

#include "model.h"
#include "clang/macros/reach.h"

/* Whether the compiler of kernels obeys OpenMP's directives itself. */
bool compiles_with_openmp(const Options *options);
/* `reach` is the kernel's. Reports an error, or adds an Assumption if only the emulator would take
 * such a branch. */
void check_serial_branches(const Reach *reach, Kernel *kernel);

#endif
