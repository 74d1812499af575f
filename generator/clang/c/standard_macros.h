/* Conditions on names that C's headers define as macros, and that C++ has in another form.
 *
 * After <math.h>, `#ifndef isfinite` is false in C but true in C++. Without <stdbool.h>, `#if true`
 * is false in C. This follows the user's directives in order, and finds what must be respelled for
 * each condition to have its value in C. */
#ifndef KGEN_C_STANDARD_MACROS_H
#define KGEN_C_STANDARD_MACROS_H

#include "clang/macros/raw_sources.h"

typedef struct {
    Group *group;
    size_t token;
    const char *text; /* no longer than the token; NULL if no such text will do */
    bool must_vanish; /* instead: it names a macro that only C++ has, such as M_PI may be */
} NewSpelling;

typedef LIST(NewSpelling) NewSpellings;

/* A quick test on plain text, to avoid building the RawSources. */
bool may_test_standard_macros(Strings texts);
NewSpellings find_standard_macro_tests(RawSources *sources);

#endif
