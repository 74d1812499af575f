/* Device memory for the partial results of a reduction or a scan. */
#ifndef KGEN_CORE_SCRATCH_H
#define KGEN_CORE_SCRATCH_H

#include "job.h"

#pragma GCC visibility push(hidden)

typedef struct kgen_scratch kgen_scratch;

/* Gives a buffer whose header is zero, and which is free when the job's stream reaches it. Under
 * capture the graph owns it. Otherwise the caller must release or discard it. */
kgen_status kgen_scratch_acquire(const kgen_job *job, size_t bytes, bool capturing,
                                 kgen_scratch **scratch);
void *kgen_scratch_memory(const kgen_scratch *scratch);
/* Pinned memory that comes with the buffer. */
kgen_status kgen_scratch_staging(kgen_scratch *scratch, size_t bytes, void **staging);

/* After the launches that use it have been given to `stream`. */
kgen_status kgen_scratch_release(kgen_scratch *scratch, kgen_stream stream);
/* After a failed launch, which may have left the header dirty. */
void kgen_scratch_discard(kgen_scratch *scratch);

/* Lets other streams have the buffers of one that is about to be destroyed. */
kgen_status kgen_scratch_leave_stream(kgen_stream stream);

#pragma GCC visibility pop

#endif
