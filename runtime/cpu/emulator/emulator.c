/* Spreads a grid's blocks over the host's threads, and owns what each of those threads keeps from
 * launch to launch: a block's machinery with its fibers, and the dynamic shared memory. */
#include "emulator.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "block.h"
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

typedef struct grid_run {
    const kgen_emulation *launch;
    atomic_flag noted;
    /* The lowest block that fails is the one reported, however many threads there are. */
    _Atomic uint64_t first_failed;
    pthread_mutex_t failure_lock;
    kgen_status status;
} grid_run;

static pthread_once_t key_once = PTHREAD_ONCE_INIT;
static pthread_key_t block_key;
static bool has_key;

static void free_block(void *block)
{
    kgen_block_release_fibers(block);
    free(block);
}

static void create_key(void)
{
    has_key = pthread_key_create(&block_key, free_block) == 0;
}

/* Threads may outlive a shared library that holds this code. */
__attribute__((destructor)) static void delete_key(void)
{
    if (has_key)
        pthread_key_delete(block_key);
}

static kgen_block *this_threads_block(void)
{
    /* The key's own copy of the pointer is hidden from LeakSanitizer once the key is deleted. */
    static _Thread_local kgen_block *volatile reachable;
    pthread_once(&key_once, create_key);
    if (!has_key)
        return NULL;
    kgen_block *block = pthread_getspecific(block_key);
    if (block)
        return block;
    reachable = calloc(1, sizeof *block);
    if (reachable && pthread_setspecific(block_key, reachable) != 0) {
        free(reachable);
        return NULL;
    }
    return reachable;
}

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
static void fail(grid_run *run, uint64_t number, const kgen_block *block)
{
    const kgen_emulation *launch = run->launch;
    pthread_mutex_lock(&run->failure_lock);
    if (number < run->first_failed) {
        run->first_failed = number;
        run->status = block ? block->status : KGEN_ERROR_OUT_OF_MEMORY;
        if (block)
            kgen_report_failure(block);
        else
            snprintf(launch->message, launch->message_size, "%s: no memory to emulate a block",
                     launch->name);
    }
    pthread_mutex_unlock(&run->failure_lock);
}

static uint3 block_index(const uint32_t *grid, uint64_t number)
{
    const uint64_t row = number / grid[0];
    return (uint3){(unsigned)(number % grid[0]), (unsigned)(row % grid[1]),
                   (unsigned)(row / grid[1])};
}

static void run_blocks(void *context, uint64_t begin, uint64_t end)
{
    grid_run *run = context;
    if (begin == end)
        return;
    kgen_block *block = this_threads_block();
    if (!block) {
        fail(run, begin, NULL);
        return;
    }

    limit_shared_memory(run->launch->shared_bytes);
    kgen_block_begin(block, run->launch, &run->noted);
    for (uint64_t number = begin; number < end && number < run->first_failed; number++)
        if (kgen_block_run(block, block_index(run->launch->grid, number)) != KGEN_OK)
            fail(run, number, block);
    kgen_block_end(block);
    lift_shared_limit();
}

kgen_status kgen_emulate(const kgen_emulation *launch)
{
    grid_run run = {launch, ATOMIC_FLAG_INIT, UINT64_MAX, PTHREAD_MUTEX_INITIALIZER, KGEN_OK};
    kgen_cpu_parallel((uint64_t)launch->grid[0] * launch->grid[1] * launch->grid[2], run_blocks,
                      &run);
    pthread_mutex_destroy(&run.failure_lock);
    return run.status;
}

int kgen_emulated_warp_size(void)
{
    return &kgen_forced_warp_size ? kgen_forced_warp_size : 32;
}
