/* libclang's own errors: which are the user's to hear of, and which answer a probe. */
#ifndef KGEN_COMPILER_ERRORS_H
#define KGEN_COMPILER_ERRORS_H

#include "parse/unit.h"

typedef struct {
    CXDiagnostic diagnostic;
    const char *text;
    CXFile file;
    size_t offset;
} CompilerError;

typedef LIST(CompilerError) CompilerErrors;

/* Those of probes go to their probes instead. */
CompilerErrors collect_compiler_errors(Unit *unit);
bool has_error_within(const CompilerErrors *errors, const Unit *unit, CXCursor cursor);
/* `kernel_code` is what the kernels reach. True if a toolkit might declare what is missing. */
bool report_compiler_errors(const CompilerErrors *errors, const Unit *unit, Cursors kernel_code);

#endif
