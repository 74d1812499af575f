/* Decides whether two given calls race. Every refusal rests on this alone: the search for such
 * calls may guess, but here each address and condition is computed exactly. */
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

/* The first side is a store. Both have the job's arguments loaded. */
bool kgen_is_conflict(const kgen_job *job, kgen_call_access sides[2]);
/* Describes the conflict just found. */
kgen_status kgen_refuse_conflict(const kgen_job *job, const kgen_call_access sides[2]);

#pragma GCC visibility pop

#endif
