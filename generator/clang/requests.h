/* Asks the compiler for the values of a pragma's numeric clauses. */
#ifndef KGEN_REQUESTS_H
#define KGEN_REQUESTS_H

#include "clang/reading.h"

/* These give false if something is wrong or pending. */
bool evaluate_argument(KernelReading *reading, Phrase argument, ClauseId id, int *result);
bool read_request(KernelReading *reading);

#endif
