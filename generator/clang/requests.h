/* Fills in a kernel's Request: the launch shape that its clauses ask for, such as block(32, 8). An
 * argument may be any constant expression, so each is evaluated by a probe. */
#ifndef KGEN_REQUESTS_H
#define KGEN_REQUESTS_H

#include "clang/reading.h"

/* Both return false after an error, or while a probe is pending. */
bool evaluate_argument(KernelReading *reading, Phrase argument, ClauseId id, int *result);
bool read_request(KernelReading *reading);

#endif
