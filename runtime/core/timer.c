/* Times launches for the profile and the tuner, without making the host wait.
 *
 * An event is recorded before and after each launch, and the pair joins a queue. Each later launch
 * reports the pairs that have finished to their listeners, and reuses their events. */
#include "timer.h"

#include "backend.h"
#include "fork.h"

#include <pthread.h>
#include <stdlib.h>

/* A host that is this many launches ahead waits for the oldest, which bounds the events. */
enum { MAX_PENDING = 1024 };

typedef struct launch_timer {
    struct launch_timer *next;
    const kgen_device *device;
    kgen_event start, stop;
    kgen_listeners listeners;
} launch_timer;

KGEN_DEFINE_LOCK(lock);
static launch_timer *spare, *pending;
static launch_timer **pending_end = &pending;
static int pending_count;

static void make_spare(launch_timer *timer)
{
    timer->next = spare;
    spare = timer;
}

/* Reports what has finished, and waits until no more than `most` are pending. */
static void collect(int most)
{
    const int mode = kgen_backend_relax_capture();
    while (pending && (pending_count > most || kgen_backend_event_done(pending->stop))) {
        launch_timer *timer = pending;
        pending = timer->next;
        if (--pending_count == 0)
            pending_end = &pending;
        float milliseconds = 0;
        if (kgen_backend_event_elapsed(timer->start, timer->stop, &milliseconds) == KGEN_OK)
            for (int n = 0; n < timer->listeners.count; n++)
                timer->listeners.each[n].report(timer->listeners.each[n].context, milliseconds);
        make_spare(timer);
    }
    kgen_backend_restore_capture(mode);
}

static kgen_status take_timer(const kgen_device *device, launch_timer **timer)
{
    for (launch_timer **link = &spare; *link; link = &(*link)->next) {
        if ((*link)->device == device) {
            *timer = *link;
            *link = (*timer)->next;
            return KGEN_OK;
        }
    }
    *timer = calloc(1, sizeof **timer);
    if (!*timer)
        return kgen_out_of_host_memory(sizeof **timer);
    (*timer)->device = device;
    return KGEN_OK;
}

static kgen_status run_between_events(const kgen_job *job, launch_timer *timer)
{
    if (!timer->start)
        KGEN_TRY(kgen_backend_event_create(&timer->start, true));
    if (!timer->stop)
        KGEN_TRY(kgen_backend_event_create(&timer->stop, true));
    KGEN_TRY(kgen_backend_event_record(job->stream, timer->start));
    KGEN_TRY(kgen_run(job));
    return kgen_backend_event_record(job->stream, timer->stop);
}

kgen_status kgen_run_timed(const kgen_job *job, kgen_listeners listeners)
{
    if (!listeners.count)
        return kgen_run(job);
    launch_timer *timer = NULL;
    pthread_mutex_lock(&lock);
    collect(MAX_PENDING);
    kgen_status status = take_timer(job->device, &timer);
    pthread_mutex_unlock(&lock);
    KGEN_TRY(status);

    status = run_between_events(job, timer);

    pthread_mutex_lock(&lock);
    if (status == KGEN_OK) {
        timer->listeners = listeners;
        timer->next = NULL;
        *pending_end = timer;
        pending_end = &timer->next;
        pending_count++;
    } else {
        make_spare(timer);
    }
    pthread_mutex_unlock(&lock);
    return status;
}

void kgen_timers_poll(void)
{
    pthread_mutex_lock(&lock);
    collect(MAX_PENDING);
    pthread_mutex_unlock(&lock);
}

void kgen_timers_finish(void)
{
    pthread_mutex_lock(&lock);
    collect(0);
    pthread_mutex_unlock(&lock);
}
