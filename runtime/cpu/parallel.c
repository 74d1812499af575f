/* kgen_cpu_parallel, which runs a generated loop on a team of OpenMP threads. It also works around
 * three cases in which OpenMP's libraries fail:
 *
 * After fork(), libgomp waits for ever for the team that the forking thread had in the parent. So
 * in the child, that thread passes its loops to a new thread, the proxy, which gets a new team.
 *
 * LLVM's library crashes in a thread that is running its exit destructors. There, the loop runs on
 * the calling thread alone.
 *
 * A team's idle threads run code in OpenMP's library. So that library must stay loaded when
 * dlclose() unloads the one that holds the kernels. */
#include "../core/fork.h"

#include <dlfcn.h>
#include <kgen/abi.h>
#include <omp.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <string.h>

/* Before glibc 2.34 these are in libdl, and a program without that unloads nothing. */
#pragma weak dladdr
#pragma weak dlopen

typedef struct loop {
    uint64_t count;
    void (*work)(void *context, uint64_t begin, uint64_t end);
    void *context;
} loop;

static _Thread_local bool has_lost_team, is_ending;
/* It is made at load time, so its destructor runs before those of the program's keys. */
static pthread_key_t ending_key;
static atomic_bool has_key;

/* Only the thread that has lost its team gives it loops. */
static struct {
    enum { NOT_STARTED, STARTED, STOPPED } state;
    pthread_t thread;
    sem_t given, done;
    const loop *loop; /* NULL ends the thread */
} proxy;
static pthread_mutex_t proxy_lock = PTHREAD_MUTEX_INITIALIZER;

/* The first `count % parts` parts are one longer than the rest. */
static uint64_t start_of(uint64_t part, uint64_t parts, uint64_t count)
{
    const uint64_t longer = count % parts;
    return part * (count / parts) + (part < longer ? part : longer);
}

static void run_on_team(const loop *job)
{
    if (has_key)
        pthread_setspecific(ending_key, &ending_key);
#pragma omp parallel
    {
        const uint64_t parts = (uint64_t)omp_get_num_threads();
        const uint64_t part = (uint64_t)omp_get_thread_num();
        if (part < job->count)
            job->work(job->context, start_of(part, parts, job->count),
                      start_of(part + 1, parts, job->count));
    }
}

/* A signal may interrupt the wait. */
static void wait_for(sem_t *semaphore)
{
    while (sem_wait(semaphore) != 0)
        continue;
}

static void *serve(void *threads)
{
    omp_set_num_threads((int)(intptr_t)threads);
    for (wait_for(&proxy.given); proxy.loop; wait_for(&proxy.given)) {
        run_on_team(proxy.loop);
        sem_post(&proxy.done);
    }
    return NULL;
}

static bool start_proxy(void)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    void *threads = (void *)(intptr_t)omp_get_max_threads();
    return sem_init(&proxy.given, 0, 0) == 0 && sem_init(&proxy.done, 0, 0) == 0 &&
           pthread_create(&proxy.thread, NULL, serve, threads) == 0;
}

static void run_on_proxy(const loop *job)
{
    pthread_mutex_lock(&proxy_lock);
    if (proxy.state == NOT_STARTED && start_proxy())
        proxy.state = STARTED;
    if (proxy.state == STARTED) {
        proxy.loop = job;
        sem_post(&proxy.given);
        wait_for(&proxy.done);
    } else {
        job->work(job->context, 0, job->count);
    }
    pthread_mutex_unlock(&proxy_lock);
}

/* If the lock is taken, the process is exiting in the middle of a loop. */
static void stop_proxy(void)
{
    if (pthread_mutex_trylock(&proxy_lock) != 0)
        return;
    if (proxy.state == STARTED) {
        proxy.loop = NULL;
        sem_post(&proxy.given);
        pthread_join(proxy.thread, NULL);
    }
    proxy.state = STOPPED;
    pthread_mutex_unlock(&proxy_lock);
}

static void after_fork_in_child(void)
{
    has_lost_team = true;
    proxy.state = NOT_STARTED;
    pthread_mutex_init(&proxy_lock, NULL);
}

static void note_ending(void *value)
{
    (void)value;
    is_ending = true;
}

static void keep_openmp_loaded(void)
{
    int (*const function)(void) = omp_get_num_threads;
    void *address = NULL;
    Dl_info library;
    memcpy(&address, &function, sizeof address);
    if (dladdr && dlopen && dladdr(address, &library))
        (void)dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

/* Not at the first launch: the program's own loops may have made a team by then. */
__attribute__((constructor(KGEN_BACKEND_PRIORITY))) static void prepare(void)
{
    pthread_atfork(NULL, NULL, after_fork_in_child);
    has_key = pthread_key_create(&ending_key, note_ending) == 0;
    keep_openmp_loaded();
}

__attribute__((destructor(KGEN_BACKEND_PRIORITY))) static void finish(void)
{
    if (atomic_exchange(&has_key, false))
        pthread_key_delete(ending_key);
    stop_proxy();
}

void kgen_cpu_parallel(uint64_t count, void (*work)(void *context, uint64_t begin, uint64_t end),
                       void *context)
{
    const loop job = {count, work, context};
    if (!count)
        return;
    if (count == 1 || is_ending)
        work(context, 0, count);
    else if (has_lost_team)
        run_on_proxy(&job);
    else
        run_on_team(&job);
}
