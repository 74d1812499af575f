/* Keeps the runtime's locks usable after fork(). The child has only the thread that forked, so a
 * lock that another thread held would stay locked for ever. The forking thread therefore takes
 * every registered lock first, and both processes release them afterwards. */
#include "fork.h"

#include <stddef.h>

static kgen_fork_lock *locks;

/* Releases the locks that come before `end` in the list. */
static void release_until(const kgen_fork_lock *end)
{
    for (const kgen_fork_lock *lock = locks; lock != end; lock = lock->next)
        pthread_mutex_unlock(lock->mutex);
}

static void release_all(void)
{
    release_until(NULL);
}

/* It holds no lock while it waits for one, so their order does not matter. */
static void take_all(void)
{
    for (const kgen_fork_lock *lock = locks; lock;) {
        if (pthread_mutex_trylock(lock->mutex) == 0) {
            lock = lock->next;
            continue;
        }
        release_until(lock);
        pthread_mutex_lock(lock->mutex);
        pthread_mutex_unlock(lock->mutex);
        lock = locks;
    }
}

void kgen_hold_at_fork(kgen_fork_lock *lock)
{
    if (!locks)
        pthread_atfork(take_all, release_all, release_all);
    lock->next = locks;
    locks = lock;
}
