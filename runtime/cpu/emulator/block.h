/* The state with which one host thread runs blocks, one after another. block.c describes the
 * scheduler. */
#ifndef KGEN_EMULATOR_BLOCK_H
#define KGEN_EMULATOR_BLOCK_H

#include <stdatomic.h>

#include <kgen/architectures.h>
#include <kgen/cpu/fibers.h>
#include <kgen/cpu/vector_types.h>

#include "emulator.h"
#include "fiber.h"

enum { KGEN_MAX_LANES = 64, KGEN_MAX_WARPS = KGEN_BLOCK_LIMIT / 32 };

typedef struct kgen_thread {
    kgen_fiber *fiber; /* NULL before it starts and after it returns */
    uint3 index;
    /* What it waits at */
    const char *function;
    kgen_site site;
    uint64_t lanes; /* that it waits for, none at a barrier; once it may go on, those it met */
    uint64_t value;
    int order; /* of the step that it waits at; 0 at a fence or a function without a mask */
    const volatile void *exchanged; /* by its latest atomic exchange */
    /* Hashes of its first samples in the epoch */
    uint32_t stack_reads;
    uint64_t polled_value, polled_state;
} kgen_thread;

/* Sets of lanes. One that is live and in no other set is running or at the block's barrier. */
typedef struct kgen_warp {
    uint64_t existing, live;
    uint64_t ready;   /* to start, or to go on */
    uint64_t meeting; /* at a collective that names its lanes */
    uint64_t active;  /* at one that takes whichever lanes come, or at a step */
    uint64_t paused;  /* until every other thread has had a turn */
    /* The sets below are properties of lanes, and not places where they wait */
    uint64_t exchanging; /* have made an atomic exchange since they last synchronised */
    uint64_t locking;    /* take no steps until they next synchronise */
    uint64_t spinning;   /* the other lanes do not wait for them */
    uint64_t has_run, sampled, cycling; /* in this epoch */
    uint64_t was_cycling;               /* in the one before */
    uint64_t polled_value;              /* a hash of its latest sample */
    uint32_t exchange_streak; /* exchanges that repeat their lane's last, since lanes last met */
} kgen_warp;

typedef struct kgen_barrier {
    const kgen_thread *first; /* to arrive */
    kgen_tally tally;
    bool is_mixed;     /* threads came through different functions */
    bool is_scattered; /* or through different lines */
} kgen_barrier;

/* polls.c defines epochs and samples. */
typedef struct kgen_epoch {
    int64_t start;
    uint64_t samples;
    uint32_t threads; /* that have a sample */
    bool has_repeat, has_barrier;
} kgen_epoch;

typedef enum kgen_stall {
    KGEN_WORKING,
    KGEN_REPEATING, /* a thread polled the same value again */
    KGEN_FROZEN     /* every thread that ran came back to the same state */
} kgen_stall;

typedef struct kgen_progress {
    kgen_stall stall;
    bool holds_lanes; /* which wait for the pollers of their warp to rejoin them */
} kgen_progress;

/* Why a block cannot pass the grid's barrier. */
typedef enum kgen_grid_fault {
    KGEN_GRID_NO_FAULT,
    KGEN_GRID_NOT_COOPERATIVE,
    KGEN_GRID_BLOCK_RETURNED
} kgen_grid_fault;

typedef struct kgen_worker kgen_worker;

typedef struct kgen_block {
    const kgen_emulation *launch;
    atomic_flag *noted; /* set by the launch's one debug note */
    uint3 index;
    uint32_t thread_count, warp_count, warp_size;
    kgen_status status;

    /* Polling */
    kgen_worker *worker;
    kgen_epoch epoch;
    const kgen_thread *last_sampled;
    kgen_site lock_site; /* where lanes of one warp were seen to want one lock; or line 0 */
    uint32_t random;
    bool has_reported;
    bool frees_lanes; /* lanes may go ahead of those of their warp that poll */
    uint32_t helpers; /* host threads that the launch has started */
    bool is_stuck, has_unstarted_blocks;
    bool is_abandoned; /* because another block has failed */

    uint64_t grid_barriers; /* that it has passed */
    kgen_grid_fault grid_fault;

    uint32_t warp, lane; /* of the running thread */
    kgen_thread *running;
    uint32_t turn_length;
    bool was_interrupted; /* a turn of this round ran out */
    kgen_barrier barrier;
    kgen_tally last_tally;
    uint64_t meeting_values[KGEN_MAX_LANES]; /* the values of the running warp's latest meetings */
    kgen_warp warps[KGEN_MAX_WARPS];
    kgen_thread threads[KGEN_BLOCK_LIMIT];

    uint32_t fiber_count, idle_count;
    kgen_fiber *idle[KGEN_BLOCK_LIMIT];
    kgen_fiber host, fibers[KGEN_BLOCK_LIMIT];
} kgen_block;

/* block.c. A block starts zeroed. Between begin and end, the calling thread runs any number of the
 * launch's blocks, up to the first that fails; that one's threads stay in place for a report. */
void kgen_block_begin(kgen_block *block, const kgen_emulation *launch, atomic_flag *noted,
                      kgen_worker *worker);
kgen_status kgen_block_run(kgen_block *block, uint3 index);
void kgen_block_end(kgen_block *block);
void kgen_block_destroy_fibers(kgen_block *block);

/* block_cache.c. The calling thread's block; NULL if memory is short. */
kgen_block *kgen_block_acquire(void);
void kgen_block_release(kgen_block *block);

/* polls.c. Records a sample, and returns whether the running thread has polled this value before.
 * The thread's registers and frames lie above `stack`. */
bool kgen_take_sample(kgen_block *block, const volatile void *address, size_t bytes,
                      const void *stack);
/* Returns false until the epoch has enough samples. */
bool kgen_end_epoch(kgen_block *block, kgen_progress *progress);
int64_t kgen_emulator_time(void);

/* stalls.c. Fails if the block must stop. */
kgen_status kgen_report_progress(kgen_block *block, kgen_progress progress);

/* grid_barrier.c. Fails if the block must stop. */
kgen_status kgen_wait_for_grid(kgen_block *block);

/* report.c. Notes go to stderr; a failure goes to the launch's message. */
void kgen_note_barrier(const kgen_block *block);
void kgen_note_meeting(const kgen_block *block, const kgen_thread *waiter);
void kgen_report_failure(const kgen_block *block);

/* Each object file has its own copy of a string. */
static inline bool kgen_same_text(const char *a, const char *b)
{
    return a == b || __builtin_strcmp(a, b) == 0;
}

static inline bool kgen_same_site(kgen_site a, kgen_site b)
{
    return a.line == b.line && kgen_same_text(a.file, b.file);
}

#endif
