/* Major versions of libclang number their cursor kinds differently, yet share one library name.
 * With another version than that of its headers, kgen would misread code and give no error. */
#include "clang/version.h"

#include "config.h"
#include "support/diagnostics.h"
#include "clang/cursor_names.h"

#include <stdlib.h>
#include <string.h>

bool check_libclang_version(void)
{
    static const char before_number[] = "version ";
    const char *text = take_string(clang_getClangVersion());
    const char *number = strstr(text, before_number);
    if (!number || !KGEN_LIBCLANG_MAJOR ||
        strtol(number + strlen(before_number), NULL, 10) == KGEN_LIBCLANG_MAJOR)
        return true;
    error_at(NOWHERE, "kgen was built for libclang %d, but the library that it found is '%s'",
             KGEN_LIBCLANG_MAJOR, text);
    note_at(NOWHERE, "check LD_LIBRARY_PATH, or configure and build kgen again");
    return false;
}
