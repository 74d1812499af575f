/* Cutting a kernel's range into pieces that each fit one grid. These functions are pure. */
#ifndef KGEN_CORE_SPLIT_H
#define KGEN_CORE_SPLIT_H

#include "job.h"

#pragma GCC visibility push(hidden)

typedef struct kgen_split {
    kgen_piece piece;
    uint32_t grid[KGEN_MAX_RANK];        /* of this piece; no later piece has a larger one */
    uint32_t most_blocks[KGEN_MAX_RANK]; /* in any piece */
    uint32_t step[KGEN_MAX_RANK];        /* indices in every piece but an axis's last */
    uint64_t done[KGEN_MAX_RANK];        /* indices ahead of this piece */
} kgen_split;

/* Starts at the first piece. No grid will have more than max_blocks blocks in all. */
void kgen_split_first(kgen_split *split, const kgen_job *job, uint64_t max_blocks);

/* Moves on; false after the last piece. */
bool kgen_split_next(kgen_split *split, const kgen_job *job);

#pragma GCC visibility pop

#endif
