/* Keeps the linker from swapping a rewritten function of a header for another file's.
 *
 * Each file that uses an inline function or a template has a copy of it, and the linker keeps just
 * one. But only this file's copy has its `omp atomic` made atomic, or reads this file's symbols. So
 * the function, and each such function that calls it, gets a name of its own, or is inlined. */
#ifndef KGEN_OWN_COPIES_H
#define KGEN_OWN_COPIES_H

#include "clang/functions.h"

void keep_own_copies(const FunctionTable *table);

#endif
