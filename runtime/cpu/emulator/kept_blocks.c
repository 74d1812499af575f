/* Each host thread keeps its block, with the fibers' stacks, from launch to launch.
 *
 * A block is freed when its thread ends. Threads may outlive a shared library that holds this
 * code, so all blocks are also freed when it is unloaded or the program exits. A launch after that,
 * from a late destructor, gets a block for itself alone. */
#include "block.h"

#include "../../core/fork.h"

#include <search.h>
#include <stdlib.h>

typedef struct kept_block {
    struct kept_block *next, *previous; /* as insque() wants them */
    bool is_kept, is_running;
    kgen_block block;
} kept_block;

KGEN_DEFINE_LOCK(lock);
static struct {
    kept_block *next, *previous;
} all;
static pthread_key_t key;
static enum { UNOPENED, OPEN, CLOSED } state;

static void destroy(kept_block *kept)
{
    if (kept->is_kept)
        remque(kept);
    kgen_block_release_fibers(&kept->block);
    free(kept);
}

static void end_thread(void *kept)
{
    pthread_mutex_lock(&lock);
    if (state == OPEN)
        destroy(kept);
    pthread_mutex_unlock(&lock);
}

__attribute__((destructor(KGEN_BACKEND_PRIORITY))) static void close_all(void)
{
    pthread_mutex_lock(&lock);
    if (state == OPEN)
        pthread_key_delete(key);
    state = CLOSED;
    for (kept_block *kept = all.next, *next = NULL; kept; kept = next) {
        next = kept->next;
        if (!kept->is_running)
            destroy(kept);
    }
    pthread_mutex_unlock(&lock);
}

kgen_block *kgen_block_take(void)
{
    pthread_mutex_lock(&lock);
    if (state == UNOPENED && pthread_key_create(&key, end_thread) == 0)
        state = OPEN;
    kept_block *kept = state == OPEN ? pthread_getspecific(key) : NULL;
    if (!kept) {
        kept = calloc(1, sizeof *kept);
        if (kept && state == OPEN && pthread_setspecific(key, kept) == 0) {
            kept->is_kept = true;
            insque(kept, &all);
        }
    }
    if (kept)
        kept->is_running = true;
    pthread_mutex_unlock(&lock);
    return kept ? &kept->block : NULL;
}

void kgen_block_give_back(kgen_block *block)
{
    kept_block *kept = (void *)((char *)block - offsetof(kept_block, block));
    pthread_mutex_lock(&lock);
    kept->is_running = false;
    if (!kept->is_kept || state == CLOSED)
        destroy(kept);
    pthread_mutex_unlock(&lock);
}
