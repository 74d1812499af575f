/* Handles a grid in which every running block only polls memory. It tries three things, in order.
 *
 * First, it starts more blocks. A GPU runs many at once, so a block may be waiting for a later one.
 * Static shared memory is thread-local, so each extra block needs its own host thread, a helper.
 * Second, lanes that wait in lockstep for the polling lanes of their warp are let go ahead, as they
 * may be on NVIDIA's GPUs. Third, if no thread changes its state for FROZEN_LIMIT, the launch
 * fails. */
#include "grid.h"

#include <sched.h>
#include <stdlib.h>
#include <time.h>

enum { MAX_BATCH = 256, HELPERS_BEFORE_FREEING_LANES = 16 };

/* In milliseconds. A thread whose state changes may be at work, so it gets more time. */
enum { REPEATS_BEFORE_HELPERS = 200, REPEATS_BEFORE_FREEING_LANES = 2000, FROZEN_LIMIT = 5000 };

typedef struct kgen_helper {
    struct kgen_helper *next;
    pthread_t thread;
    atomic_bool is_done;
    kgen_worker worker;
} kgen_helper;

static void start_round(kgen_stalls *stalls)
{
    stalls->round++;
    stalls->reports = 0;
    stalls->worst = (kgen_progress){.stall = KGEN_FROZEN};
}

void kgen_reset_stalls(kgen_grid_run *run)
{
    start_round(&run->stalls);
    for (int level = KGEN_REPEATING; level <= KGEN_FROZEN; level++)
        run->stalls.since[level] = 0;
}

static void *help(void *context)
{
    kgen_helper *helper = context;
    /* Its starter holds the lock until it has given it a block. */
    pthread_mutex_lock(&helper->worker.run->lock);
    pthread_mutex_unlock(&helper->worker.run->lock);
    kgen_run_worker(&helper->worker);
    helper->is_done = true;
    return NULL;
}

static void join_finished_helpers(kgen_stalls *stalls)
{
    for (kgen_helper **link = &stalls->helpers; *link;) {
        kgen_helper *helper = *link;
        if (!helper->is_done) {
            link = &helper->next;
            continue;
        }
        *link = helper->next;
        stalls->helper_count--;
        pthread_join(helper->thread, NULL);
        free(helper);
    }
}

/* OpenMP's threads have finished, so every block has started and no helper is added. */
void kgen_join_helpers(kgen_grid_run *run)
{
    pthread_mutex_lock(&run->lock);
    kgen_helper *helper = run->stalls.helpers;
    run->stalls.helpers = NULL;
    pthread_mutex_unlock(&run->lock);
    for (kgen_helper *next = NULL; helper; helper = next) {
        next = helper->next;
        pthread_join(helper->thread, NULL);
        free(helper);
    }
}

/* The worker that has the lowest block that has not started, or NULL. */
static kgen_worker *next_owner(const kgen_grid_run *run)
{
    kgen_worker *owner = NULL;
    for (kgen_worker *worker = run->workers; worker; worker = worker->next)
        if (!worker->is_helper && worker->next_block < worker->end &&
            (!owner || worker->end < owner->end))
            owner = worker;
    return owner;
}

static bool start_helper(kgen_grid_run *run)
{
    kgen_stalls *stalls = &run->stalls;
    kgen_worker *owner = next_owner(run);
    kgen_helper *helper = owner ? calloc(1, sizeof *helper) : NULL;
    if (!helper)
        return false;
    helper->worker.run = run;
    helper->worker.is_helper = true;
    if (pthread_create(&helper->thread, NULL, help, helper) != 0) {
        free(helper);
        return false;
    }
    const uint64_t number = owner->next_block++;
    helper->worker.next_block = number;
    helper->worker.end = number < owner->end ? number + 1 : number;
    kgen_add_worker(&helper->worker);
    helper->next = stalls->helpers;
    stalls->helpers = helper;
    stalls->helper_count++;
    stalls->helpers_started++;
    return true;
}

bool kgen_start_every_block(kgen_worker *first)
{
    kgen_grid_run *run = first->run;
    while (first->next_block + 1 < first->end)
        if (!start_helper(run))
            return false;
    return true;
}

static bool has_room_for_helper(const kgen_stalls *stalls, uint32_t threads_per_block)
{
    return stalls->helper_count < KGEN_EMULATED_BLOCKS &&
           stalls->helper_count * threads_per_block < KGEN_EMULATED_THREADS;
}

/* Twice as many each time, so a grid whose blocks all wait for each other soon has them all. */
static bool start_helpers(kgen_grid_run *run, uint32_t threads_per_block)
{
    const uint32_t before = run->stalls.helpers_started;
    uint32_t started = 0;
    join_finished_helpers(&run->stalls);
    while (started <= before && started < MAX_BATCH &&
           has_room_for_helper(&run->stalls, threads_per_block) && start_helper(run))
        started++;
    return started > 0;
}

static bool has_lasted(const kgen_stalls *stalls, kgen_stall level, int64_t milliseconds,
                       int64_t now)
{
    return stalls->since[level] && now - stalls->since[level] > milliseconds * 1000000;
}

/* At the end of a round. False if the launch can never finish. */
static bool try_to_go_on(kgen_grid_run *run, kgen_block *block)
{
    kgen_stalls *stalls = &run->stalls;
    const kgen_progress worst = stalls->worst;
    const int64_t now = kgen_emulator_time();
    for (kgen_stall level = KGEN_REPEATING; level <= KGEN_FROZEN; level++)
        if (worst.stall < level || !stalls->since[level])
            stalls->since[level] = worst.stall < level ? 0 : now;
    start_round(stalls);

    const bool is_frozen = has_lasted(stalls, KGEN_FROZEN, 0, now);
    if (!is_frozen && !has_lasted(stalls, KGEN_REPEATING, REPEATS_BEFORE_HELPERS, now))
        return true;
    const bool may_free_lanes = worst.holds_lanes && !stalls->frees_lanes;
    if ((!may_free_lanes || stalls->helpers_started < HELPERS_BEFORE_FREEING_LANES) &&
        start_helpers(run, block->thread_count))
        return true;
    if (may_free_lanes &&
        (is_frozen || has_lasted(stalls, KGEN_REPEATING, REPEATS_BEFORE_FREEING_LANES, now)))
        stalls->frees_lanes = true;
    block->has_unstarted_blocks = next_owner(run) != NULL;
    return !has_lasted(stalls, KGEN_FROZEN, FROZEN_LIMIT, now);
}

/* The more threads there are, the longer each sleeps, so that together they leave the cores free.
 */
static void give_up_core(kgen_stall stall, uint32_t helpers)
{
    enum { NANOSECONDS_PER_HELPER = 20000 };
    if (stall == KGEN_FROZEN)
        nanosleep(&(struct timespec){.tv_nsec = (long)helpers * NANOSECONDS_PER_HELPER}, NULL);
    else if (stall != KGEN_WORKING)
        sched_yield();
}

kgen_status kgen_report_progress(kgen_block *block, kgen_progress progress)
{
    kgen_worker *worker = block->worker;
    kgen_grid_run *run = worker->run;
    kgen_stalls *stalls = &run->stalls;
    pthread_mutex_lock(&run->lock);
    if (progress.stall < stalls->worst.stall)
        stalls->worst.stall = progress.stall;
    stalls->worst.holds_lanes |= progress.holds_lanes;
    stalls->reports += worker->reported_round != stalls->round;
    worker->reported_round = stalls->round;

    /* It may be waiting for the block that failed. */
    block->is_abandoned = run->status != KGEN_OK && progress.stall != KGEN_WORKING;
    const bool ends_round = stalls->reports + run->barrier.waiting == run->worker_count &&
                            !run->unclaimed_blocks && run->status == KGEN_OK;
    block->is_stuck = ends_round && !try_to_go_on(run, block);
    block->frees_lanes = stalls->frees_lanes;
    block->helpers = stalls->helper_count;
    pthread_mutex_unlock(&run->lock);
    if (block->helpers)
        give_up_core(progress.stall, block->helpers);
    return block->is_abandoned || block->is_stuck ? KGEN_ERROR_DIVERGENT : KGEN_OK;
}
