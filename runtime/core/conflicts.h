/* The exact test of whether two given calls race. */
#ifndef KGEN_CORE_CONFLICTS_H
#define KGEN_CORE_CONFLICTS_H

#include "formulas.h"
#include "job.h"

#pragma GCC visibility push(hidden)

/* One access, as made by one call. */
typedef struct kgen_call_access {
    const kgen_access *access;
    kgen_point point;
    kgen_values values;
} kgen_call_access;

/* There are two sides, and the first must be a store. The `values` of both must have been through
 * kgen_load_arguments. */
bool kgen_is_conflict(const kgen_job *job, kgen_call_access *sides);
/* Sets the message for the conflict that kgen_is_conflict has just found, and returns
 * KGEN_ERROR_RACE. */
kgen_status kgen_refuse_conflict(const kgen_job *job, const kgen_call_access sides[2]);

#pragma GCC visibility pop

#endif
