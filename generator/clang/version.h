/* Checks that the libclang which was loaded has the major version that kgen was compiled for. */
#ifndef KGEN_CLANG_VERSION_H
#define KGEN_CLANG_VERSION_H

#include <stdbool.h>

/* False, with a message, if the major versions differ. */
bool check_libclang_version(void);

#endif
