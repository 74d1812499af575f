/* One launch on the emulator, as its host threads share it. */
#ifndef KGEN_EMULATOR_GRID_H
#define KGEN_EMULATOR_GRID_H

#include <pthread.h>

#include "block.h"

typedef struct kgen_grid_run kgen_grid_run;

/* A host thread and its blocks, which it runs in rising order. */
struct kgen_worker {
    kgen_grid_run *run;
    struct kgen_worker *next;
    _Atomic uint64_t next_block; /* a helper may take it */
    uint64_t end;
    uint64_t reported_round;
    bool is_helper;
};

/* What stalls.c knows. A round ends when every worker has reported on its block. */
typedef struct kgen_stalls {
    uint64_t round;
    uint32_t reports;
    kgen_progress worst;            /* of this round: the most progress that any block made */
    int64_t since[KGEN_FROZEN + 1]; /* when every block reached each level; 0 if one has not */
    bool frees_lanes;               /* see kgen_block */
    struct kgen_helper *helpers;    /* not yet joined */
    uint32_t helper_count, helpers_started;
} kgen_stalls;

typedef struct kgen_grid_barrier {
    pthread_cond_t has_changed;
    uint64_t round;
    uint64_t waiting, returned; /* blocks */
} kgen_grid_barrier;

struct kgen_grid_run {
    const kgen_emulation *launch;
    uint64_t block_count;
    atomic_flag noted;
    /* The lowest block that fails is the one reported, however many threads there are. */
    _Atomic uint64_t first_failed;

    pthread_mutex_t lock; /* for the rest */
    kgen_status status;
    kgen_worker *workers;
    uint32_t worker_count;
    uint64_t unclaimed_blocks; /* of OpenMP threads that have yet to start */
    kgen_stalls stalls;
    kgen_grid_barrier barrier;
};

/* emulator.c. kgen_add_worker needs the lock; kgen_run_worker removes the worker at the end. */
void kgen_add_worker(kgen_worker *worker);
void kgen_run_worker(kgen_worker *worker);

/* stalls.c. The first two need the lock. */
void kgen_reset_stalls(kgen_grid_run *run);
/* Gives all of the worker's blocks but the last a host thread. False if there are too few. */
bool kgen_start_every_block(kgen_worker *first);
void kgen_join_helpers(kgen_grid_run *run);

/* grid_barrier.c. A worker has ended. It needs the lock. */
void kgen_leave_grid_barrier(kgen_grid_run *run);

#endif
