/* The results of a reduction. run.c calls these four functions in order, and launches before the
 * last. */
#ifndef KGEN_CORE_RESULTS_H
#define KGEN_CORE_RESULTS_H

#include "job.h"

#pragma GCC visibility push(hidden)

typedef struct kgen_result {
    uint32_t argument;
    bool is_staged;
    void *wanted;  /* the caller's pointer */
    void *written; /* the wrapper's */
} kgen_result;

typedef struct kgen_results {
    kgen_result *each;
    uint32_t count;
    size_t staged_bytes;
} kgen_results;

kgen_status kgen_results_check(const kgen_job *job, bool capturing);

/* `each` has room for one entry per argument, and outlives the launch calls. */
kgen_results kgen_results_locate(const kgen_job *job, kgen_result *each);

/* Points the job's arguments at what the wrapper can write. */
void kgen_results_redirect(kgen_results *results, const kgen_job *job, void *staging);

void kgen_results_copy_out(const kgen_results *results, const kgen_job *job);

#pragma GCC visibility pop

#endif
