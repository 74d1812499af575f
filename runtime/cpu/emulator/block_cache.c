/* Each host thread keeps its block, with the fibers' stacks, from launch to launch.
 *
 * A block is freed when its thread ends. Threads may outlive a shared library that holds this
 * code, so all blocks are also freed when it is unloaded or the program exits. A launch after that,
 * from a late destructor, gets a block for itself alone. */
#include "block.h"

#include "../../core/fork.h"

#include <search.h>
#include <stdlib.h>

typedef struct cached_block {
    struct cached_block *next, *previous; /* as insque() wants them */
    bool is_cached, is_running;
    kgen_block block;
} cached_block;

KGEN_DEFINE_LOCK(lock);
static struct {
    cached_block *next, *previous;
} all;
static pthread_key_t key;
static enum { UNOPENED, OPEN, CLOSED } state;

static void destroy(cached_block *cached)
{
    if (cached->is_cached)
        remque(cached);
    kgen_block_destroy_fibers(&cached->block);
    free(cached);
}

static void end_thread(void *cached)
{
    pthread_mutex_lock(&lock);
    if (state == OPEN)
        destroy(cached);
    pthread_mutex_unlock(&lock);
}

__attribute__((destructor(KGEN_BACKEND_PRIORITY))) static void close_all(void)
{
    pthread_mutex_lock(&lock);
    if (state == OPEN)
        pthread_key_delete(key);
    state = CLOSED;
    for (cached_block *cached = all.next, *next = NULL; cached; cached = next) {
        next = cached->next;
        if (!cached->is_running)
            destroy(cached);
    }
    pthread_mutex_unlock(&lock);
}

kgen_block *kgen_block_acquire(void)
{
    pthread_mutex_lock(&lock);
    if (state == UNOPENED && pthread_key_create(&key, end_thread) == 0)
        state = OPEN;
    cached_block *cached = state == OPEN ? pthread_getspecific(key) : NULL;
    if (!cached) {
        cached = calloc(1, sizeof *cached);
        if (cached && state == OPEN && pthread_setspecific(key, cached) == 0) {
            cached->is_cached = true;
            insque(cached, &all);
        }
    }
    if (cached)
        cached->is_running = true;
    pthread_mutex_unlock(&lock);
    return cached ? &cached->block : NULL;
}

void kgen_block_release(kgen_block *block)
{
    cached_block *cached = (void *)((char *)block - offsetof(cached_block, block));
    pthread_mutex_lock(&lock);
    cached->is_running = false;
    if (!cached->is_cached || state == CLOSED)
        destroy(cached);
    pthread_mutex_unlock(&lock);
}
