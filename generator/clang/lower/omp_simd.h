/* Removes `omp simd` from the code that kernels reach, because the host's compiler would trust it.
 *
 * In INPUT that is an edit. In a header the directive is overwritten with spaces, and the generated
 * source gets that header's new text (clang/header_copies.h). Only the cpu backend needs this. */
#ifndef KGEN_LOWER_OMP_SIMD_H
#define KGEN_LOWER_OMP_SIMD_H

#include "clang/functions.h"

/* `holds_code` says that the directive is in a macro call that also writes the loop. */
void remove_simd(FunctionTable *table, CXCursor function, const ForeignDirective *directive,
                 bool holds_code);

#endif
