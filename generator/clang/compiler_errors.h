/* libclang's own errors: which are the user's to hear of, and which answer a probe. */
#ifndef KGEN_COMPILER_ERRORS_H
#define KGEN_COMPILER_ERRORS_H

#include "clang/unit.h"

typedef enum {
    ERROR_IN_CODE,
    ERROR_STATIC_ASSERT, /* a static_assert, which leaves the code around it whole */
    /* The rest come of how kgen parses, and are never reported. */
    ERROR_HARMLESS,         /* leaves the code whole */
    ERROR_NVCC_ASSEMBLY,    /* written for nvcc */
    ERROR_UNKNOWN_BUILT_IN, /* see clang/built_ins.h */
    ERROR_HOST_DEVICE       /* of every function to both sides; the vendor judges the real marks */
} ErrorKind;

typedef struct {
    CXDiagnostic diagnostic;
    unsigned order;
    const char *text;
    ErrorKind kind;
    const char *built_in; /* that it may be about, or NULL */
    const char *path;
    size_t offset;
    bool is_in_host_code, is_in_kernel_code;
} CompilerError;

/* Sorted by path and offset. */
typedef LIST(CompilerError) CompilerErrors;

/* Those of probes go to their probes instead. */
CompilerErrors collect_compiler_errors(Unit *unit);
CompilerErrors errors_within(CompilerErrors errors, const Unit *unit, CXCursor cursor);
/* Whether it may be about what the generated header will declare. */
bool names_launcher(const CompilerError *error);
void report_compiler_error(const CompilerError *error, const Unit *unit);
/* `kernel_code` is what the kernels reach. True if any was the user's to hear of. */
bool report_compiler_errors(CompilerErrors errors, const Unit *unit, Cursors kernel_code);

#endif
