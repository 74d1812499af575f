/* Collects libclang's errors, and decides which of them to report.
 *
 * Not all are the user's mistakes. Some come from the way kgen parses, some are the answer to a
 * probe, and some are in host code that only the real compiler can judge, such as a call of a
 * launcher that is not generated yet. Those that are reported get kgen's advice as notes. */
#ifndef KGEN_COMPILER_ERRORS_H
#define KGEN_COMPILER_ERRORS_H

#include "clang/unit.h"

typedef enum {
    ERROR_IN_CODE,
    ERROR_STATIC_ASSERT, /* the tree around it stays complete */
    /* The rest come from the way kgen parses, and are never reported. */
    ERROR_HARMLESS,         /* the tree stays complete */
    ERROR_NVCC_ASSEMBLY,    /* asm syntax that only nvcc accepts */
    ERROR_UNKNOWN_BUILT_IN, /* see clang/built_ins.h */
    ERROR_HOST_DEVICE       /* from making every function __host__ __device__ */
} ErrorKind;

typedef struct {
    CXDiagnostic diagnostic;
    unsigned order;
    const char *text;
    ErrorKind kind;
    const char *built_in; /* the unknown built-in that it may be about, or NULL */
    const char *path;
    size_t offset;
    bool is_in_host_code, is_in_kernel_code;
} CompilerError;

/* Sorted by path and offset. */
typedef LIST(CompilerError) CompilerErrors;

/* An error inside a probe is stored in that probe instead. */
CompilerErrors collect_compiler_errors(Unit *unit);
CompilerErrors errors_within(CompilerErrors errors, const Unit *unit, CXCursor cursor);
/* Whether it may be about a function that the generated header will declare. */
bool names_launcher(const CompilerError *error);
void report_compiler_error(const CompilerError *error, const Unit *unit);
/* `kernel_code` lists the functions that kernels reach. True if any error was reported. */
bool report_compiler_errors(CompilerErrors errors, const Unit *unit, Cursors kernel_code);

#endif
