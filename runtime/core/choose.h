/* Choosing a variant and a block for a job. */
#ifndef KGEN_CORE_CHOOSE_H
#define KGEN_CORE_CHOOSE_H

#include "job.h"

#pragma GCC visibility push(hidden)

/* Rows of an ALIGN_ROWS variant start on multiples of this. */
enum { KGEN_ROW_ALIGNMENT = 32 };

/* Gives the job the shape of its first eligible variant that is no tuning candidate. */
void kgen_choose(kgen_job *job);

/* The same among the variants of one tuning candidate; false if none is eligible. A NULL
 * `candidate` means the default variants, without the winners of earlier tuning. */
bool kgen_choose_candidate(const kgen_job *job, const char *candidate, kgen_shape *shape);

/* block_fit.c. Picks a block of at most max_threads for a range of `slots`. Its x is a multiple of
 * `lanes`. */
void kgen_fit_block(const uint64_t slots[KGEN_MAX_RANK], uint32_t max_threads, uint32_t lanes,
                    uint32_t block[KGEN_MAX_RANK]);

/* If `block` leaves many threads idle, replaces it with a better one that holds whole rows. */
void kgen_fit_short_rows(const uint64_t slots[KGEN_MAX_RANK], uint32_t max_threads, uint32_t warp,
                         uint32_t block[KGEN_MAX_RANK]);

#pragma GCC visibility pop

#endif
