/* Host code that launches with <<<>>>, or calls the runtime of a vendor that the backend is not.
 * The compiler would answer with an error for each line; kgen says once what is wrong. */
#ifndef KGEN_HOST_API_H
#define KGEN_HOST_API_H

#include "clang/compiler_errors.h"

/* True if it gave an error, which stands for libclang's own outside the kernels. */
bool check_host_api(const Unit *unit, CompilerErrors errors);

#endif
