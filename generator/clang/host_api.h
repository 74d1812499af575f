/* Finds host code that the backend cannot compile: a launch with <<<>>>, or a call of another
 * vendor's runtime, such as cudaMalloc on the cpu backend. The compiler would give an error for
 * each line; kgen says once what is wrong. */
#ifndef KGEN_HOST_API_H
#define KGEN_HOST_API_H

#include "clang/compiler_errors.h"

/* True if it gave an error, which then replaces libclang's errors outside the kernels. */
bool check_host_api(const Unit *unit, CompilerErrors errors);

#endif
