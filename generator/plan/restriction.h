/* Whether a GPU wrapper's pointers are restrict. All of them are if a launch can check that the
 * arrays do not overlap. Failing that, those that the user declared so may be. */
#ifndef KGEN_RESTRICTION_H
#define KGEN_RESTRICTION_H

#include "plan/variant.h"

typedef struct {
    bool is_restrict;
    bool is_checked;      /* by each launch */
    bool rebinds_members; /* see Variant */
    const char *obstacle; /* if it is not restrict */
    const char *advice;   /* that would remove the obstacle, or NULL */
} Restriction;

Restriction restriction_of(const Kernel *kernel, const Variant *plain);

#endif
