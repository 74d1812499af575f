/* An affine approximation of each address in a race table, for one launch. */
#ifndef KGEN_CORE_AFFINE_H
#define KGEN_CORE_AFFINE_H

#include "formulas.h"
#include "job.h"

#pragma GCC visibility push(hidden)

typedef struct kgen_affine_address {
    int64_t middle; /* the address at the middle point */
    int64_t stride[KGEN_VARIABLES];
    int64_t last[KGEN_VARIABLES]; /* of each variable, counted from its first value */
    int64_t low, high; /* first and last byte; `low` is KGEN_UNKNOWN if they are unknown */
    int64_t span;      /* from its lowest address to its highest */
    int64_t gap;       /* of a store: two calls' addresses are at least this far apart */
} kgen_affine_address;

enum { KGEN_MAX_THRESHOLDS = 6 };

/* The indices along one axis at which a condition changes, as i = p in `if (i < p)`. Those at the
 * ends of the range are left out. */
typedef struct kgen_thresholds {
    int64_t at[KGEN_MAX_THRESHOLDS];
    int count;
} kgen_thresholds;

typedef struct kgen_affine_model {
    kgen_point first;
    int64_t middle[KGEN_VARIABLES]; /* counted from `first` */
    kgen_thresholds thresholds[KGEN_MAX_INDICES];
    kgen_affine_address of[KGEN_MAX_ACCESSES];
} kgen_affine_model;

/* `middle` and `next` are working space. Both must have been through kgen_load_arguments. */
void kgen_build_affine_model(const kgen_job *job, kgen_values *middle, kgen_values *next,
                             kgen_affine_model *model);

#pragma GCC visibility pop

#endif
