/* The emulator runs a GPU grid on the host. This file divides the grid's blocks among host threads
 * (workers), each of which has its own dynamic shared memory. The other files are:
 *
 *   block.c          schedules the threads of one block, as fibers (fiber.c)
 *   block_cache.c    keeps each host thread's fibers between launches
 *   polls.c          detects a block that only waits for memory to change
 *   stalls.c         then starts more blocks, or fails the launch
 *   grid_barrier.c   the barrier of a cooperative launch
 *   report.c         writes the messages */
#include "emulator.h"

#include <inttypes.h>
#include <stdio.h>

#include "grid.h"
#include "sanitizers.h"

/* Every `extern __shared__` array is kgen_dynamic_shared: see KGEN_EXTERN_SHARED. The margins are
 * for AddressSanitizer, which puts none around thread-local variables. */
#define MARGIN 1024
#define TEXT_OF(value) #value
#define TEXT(macro) TEXT_OF(macro)
__attribute__((used, visibility("hidden"))) _Thread_local _Alignas(
    MARGIN) char kgen_shared_with_margins[MARGIN + KGEN_EMULATED_SHARED_BYTES + MARGIN];
__asm__(".globl kgen_dynamic_shared\n"
        ".type kgen_dynamic_shared, %tls_object\n"
        ".set kgen_dynamic_shared, kgen_shared_with_margins + " TEXT(MARGIN));

/* Defined by generated files that were built for another width than 32. */
extern const int kgen_forced_warp_size __attribute__((weak));

static void limit_shared_memory(size_t bytes)
{
    if (!__asan_poison_memory_region)
        return;
    __asan_poison_memory_region(kgen_shared_with_margins, sizeof kgen_shared_with_margins);
    __asan_unpoison_memory_region(kgen_shared_with_margins + MARGIN, bytes);
}

static void lift_shared_limit(void)
{
    if (__asan_unpoison_memory_region)
        __asan_unpoison_memory_region(kgen_shared_with_margins, sizeof kgen_shared_with_margins);
}

/* `block` is NULL if there was no memory for one. */
static void fail(kgen_grid_run *run, uint64_t number, const kgen_block *block)
{
    const kgen_emulation *launch = run->launch;
    pthread_mutex_lock(&run->lock);
    if (number < run->first_failed && !(block && block->is_abandoned)) {
        run->first_failed = number;
        run->status = block ? block->status : KGEN_ERROR_OUT_OF_MEMORY;
        if (block)
            kgen_report_failure(block);
        else
            snprintf(launch->message, launch->message_size,
                     "%s: not enough host memory to emulate a block", launch->name);
    }
    pthread_mutex_unlock(&run->lock);
}

static uint3 block_index(const uint32_t *grid, uint64_t number)
{
    const uint64_t row = number / grid[0];
    return (uint3){(unsigned)(number % grid[0]), (unsigned)(row % grid[1]),
                   (unsigned)(row / grid[1])};
}

void kgen_add_worker(kgen_worker *worker)
{
    kgen_grid_run *run = worker->run;
    worker->next = run->workers;
    run->workers = worker;
    run->worker_count++;
}

static void remove_worker(kgen_worker *worker)
{
    kgen_grid_run *run = worker->run;
    pthread_mutex_lock(&run->lock);
    kgen_worker **link = &run->workers;
    while (*link != worker)
        link = &(*link)->next;
    *link = worker->next;
    run->worker_count--;
    kgen_leave_grid_barrier(run);
    kgen_reset_stalls(run);
    pthread_mutex_unlock(&run->lock);
}

static void run_blocks(kgen_worker *worker, kgen_block *block)
{
    kgen_grid_run *run = worker->run;
    limit_shared_memory(run->launch->shared_bytes);
    kgen_block_begin(block, run->launch, &run->noted, worker);
    for (uint64_t number = 0;
         (number = worker->next_block++) < worker->end && number < run->first_failed;) {
        if (kgen_block_run(block, block_index(run->launch->grid, number)) != KGEN_OK) {
            fail(run, number, block);
            break;
        }
        if (block->has_reported) {
            pthread_mutex_lock(&run->lock);
            kgen_reset_stalls(run);
            pthread_mutex_unlock(&run->lock);
        }
    }
    kgen_block_end(block);
    lift_shared_limit();
}

void kgen_run_worker(kgen_worker *worker)
{
    kgen_block *block = kgen_block_acquire();
    if (block) {
        run_blocks(worker, block);
        kgen_block_release(block);
    } else {
        fail(worker->run, worker->next_block, NULL);
    }
    remove_worker(worker);
}

static void run_part(void *context, uint64_t begin, uint64_t end)
{
    kgen_grid_run *run = context;
    kgen_worker worker = {.run = run, .next_block = begin, .end = end};
    pthread_mutex_lock(&run->lock);
    kgen_add_worker(&worker);
    run->unclaimed_blocks -= end - begin;
    pthread_mutex_unlock(&run->lock);
    kgen_run_worker(&worker);
}

static void run_all_at_once(kgen_grid_run *run)
{
    const kgen_emulation *launch = run->launch;
    kgen_worker worker = {.run = run, .end = run->block_count};
    pthread_mutex_lock(&run->lock);
    kgen_add_worker(&worker);
    run->unclaimed_blocks = 0;
    if (!kgen_start_every_block(&worker)) {
        run->first_failed = 0;
        run->status = KGEN_ERROR_OUT_OF_MEMORY;
        snprintf(launch->message, launch->message_size,
                 "%s: a cooperative launch needs a host thread for each of its %" PRIu64
                 " blocks, and not all could start; launch fewer blocks",
                 launch->name, run->block_count);
    }
    pthread_mutex_unlock(&run->lock);
    kgen_run_worker(&worker);
}

kgen_status kgen_emulate(const kgen_emulation *launch)
{
    const uint64_t blocks = (uint64_t)launch->grid[0] * launch->grid[1] * launch->grid[2];
    kgen_grid_run run = {.launch = launch,
                         .block_count = blocks,
                         .noted = ATOMIC_FLAG_INIT,
                         .first_failed = UINT64_MAX,
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .unclaimed_blocks = blocks,
                         .barrier.has_changed = PTHREAD_COND_INITIALIZER};
    kgen_reset_stalls(&run);
    if (launch->is_cooperative)
        run_all_at_once(&run);
    else
        kgen_cpu_parallel(blocks, run_part, &run);
    kgen_join_helpers(&run);
    pthread_cond_destroy(&run.barrier.has_changed);
    pthread_mutex_destroy(&run.lock);
    return run.status;
}

int kgen_emulated_warp_size(void)
{
    return &kgen_forced_warp_size ? kgen_forced_warp_size : 32;
}
