/* The arguments that a build system gives both to kgen, after `--`, and to kgen-compile. They are
 * the device compiler's flags, and among them the flags of the host's compiler as they stand:
 *
 *     -lineinfo --host-flags -O2 -std=c11 -Wall -DNDEBUG -funsigned-char --end-host-flags
 *
 * Both programs read them here, so they keep the same ones: -lineinfo -DNDEBUG -funsigned-char. */
#ifndef KGEN_FLAGS_ARGUMENTS_H
#define KGEN_FLAGS_ARGUMENTS_H

#include "backends.h"
#include "flags/spellings.h"

typedef enum { C17, C89, C99, C11, C23 } CStandard; /* the default first */

typedef struct {
    Flags flags;
    Strings host_words;      /* the host's flags as they stand */
    Flags other_flags;       /* all that are not the host's */
    bool has_openmp;         /* some flag turns it on */
    Strings forced_includes; /* of the host's flags, which a generated source includes itself */
    Strings lost_flags;      /* host flags that change the meaning, but that the backend lacks */
    CStandard c_standard;
    bool is_strict_c; /* -std=c99 as opposed to -std=gnu99 */
} CompilerArguments;

/* Adds the paths that it reads to `files`, and reports what fails. */
CompilerArguments read_compiler_arguments(const Backend *backend, Strings words, Strings *files);

#endif
