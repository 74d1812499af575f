/* Turns what only C or `#pragma kgen for` allows into the text that the other passes read.
 *
 * A `.c` input is first parsed as C. Its host code goes into a source of its own, its array
 * parameters and clashing names are rewritten, and each loop under the pragma becomes a kernel and
 * a launch. A C++ input needs only that last step. Most inputs come out unchanged. */
#ifndef KGEN_PREPARE_PREPARE_H
#define KGEN_PREPARE_PREPARE_H

#include "clang/unit.h"

typedef enum {
    PREPARED_NOTHING,
    PREPARED,
    PREPARATION_FAILED /* with errors */
} Prepared;

/* Both read unit->source, and replace it and the unit's headers. */
Prepared prepare_as_c(Unit *unit, bool may_split);
Prepared prepare_as_cxx(Unit *unit);

#endif
