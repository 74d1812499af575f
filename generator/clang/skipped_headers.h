/* Finds and tokenises a header whose #include is in a skipped #if branch. libclang has not read
 * such a header, but the real compiler may. */
#ifndef KGEN_SKIPPED_HEADERS_H
#define KGEN_SKIPPED_HEADERS_H

#include "clang/unit.h"

/* Where the compiler would find a header of the user's for the #include that starts at this token;
 * NULL if it would not. */
const char *search_header(const Unit *unit, const Source *from, size_t directive);
/* Reads the header and its tokens. False, with no message, if it cannot be read. */
bool read_skipped_header(const Unit *unit, const char *path, Source *source);

#endif
