/* Asks the compiler for the values of a pragma's numeric clauses. */
#ifndef KGEN_REQUESTS_H
#define KGEN_REQUESTS_H

#include "clang/reading.h"

/* False if something is wrong or pending. */
bool read_request(Reading *reading);

#endif
