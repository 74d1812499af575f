/* Keeps the runtime's locks usable in the child of a fork(). */
#ifndef KGEN_CORE_FORK_H
#define KGEN_CORE_FORK_H

#include <pthread.h>

#pragma GCC visibility push(hidden)

/* Priorities of constructors, which run before the program's own. A fork takes the locks of the
 * later one first, since their holders may call the backend. */
#define KGEN_BACKEND_PRIORITY 101
#define KGEN_CORE_PRIORITY 102

typedef struct kgen_fork_lock {
    struct kgen_fork_lock *next;
    pthread_mutex_t *mutex;
} kgen_fork_lock;

void kgen_hold_at_fork(kgen_fork_lock *lock);

/* Defines a static mutex that no other thread holds when the process forks. */
#define KGEN_DEFINE_LOCK(name)                                                                     \
    static pthread_mutex_t name;                                                                   \
    __attribute__((constructor(KGEN_CORE_PRIORITY))) static void hold_##name##_at_fork(void)       \
    {                                                                                              \
        static kgen_fork_lock entry = {.mutex = &(name)};                                          \
        kgen_hold_at_fork(&entry);                                                                 \
    }                                                                                              \
    static pthread_mutex_t name = PTHREAD_MUTEX_INITIALIZER

#pragma GCC visibility pop

#endif
