/* The barrier at which all the blocks of a cooperative launch meet.
 *
 * Each block of such a launch has a host thread of its own, which sleeps here until the others
 * have come. A block that has returned never comes. A GPU then hangs; here the launch fails. */
#include "grid.h"

static bool has_lost_block(const kgen_grid_run *run)
{
    return run->barrier.returned > 0 || run->status != KGEN_OK;
}

kgen_status kgen_wait_for_grid(kgen_block *block)
{
    kgen_grid_run *run = block->worker->run;
    kgen_grid_barrier *barrier = &run->barrier;
    if (!run->launch->is_cooperative) {
        block->grid_fault = KGEN_GRID_NOT_COOPERATIVE;
        return KGEN_ERROR_DIVERGENT;
    }
    pthread_mutex_lock(&run->lock);
    const uint64_t round = barrier->round;
    kgen_reset_stalls(run);
    if (++barrier->waiting == run->block_count) {
        barrier->waiting = 0;
        barrier->round++;
        pthread_cond_broadcast(&barrier->has_changed);
    }
    while (barrier->round == round && !has_lost_block(run))
        pthread_cond_wait(&barrier->has_changed, &run->lock);
    const bool has_opened = barrier->round != round;
    if (!has_opened) {
        barrier->waiting--;
        block->grid_fault = KGEN_GRID_BLOCK_RETURNED;
        block->is_abandoned = !barrier->returned;
    }
    pthread_mutex_unlock(&run->lock);
    return has_opened ? KGEN_OK : KGEN_ERROR_DIVERGENT;
}

void kgen_leave_grid_barrier(kgen_grid_run *run)
{
    run->barrier.returned += run->status == KGEN_OK;
    pthread_cond_broadcast(&run->barrier.has_changed);
}
