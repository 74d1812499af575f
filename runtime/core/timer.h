/* Timing launches on the device without making the host wait for them. */
#ifndef KGEN_CORE_TIMER_H
#define KGEN_CORE_TIMER_H

#include "job.h"

#pragma GCC visibility push(hidden)

/* Called at most once per launch, from any thread, one call at a time. It may not launch. */
typedef void kgen_time_report(void *context, double milliseconds);

typedef struct kgen_listener {
    kgen_time_report *report;
    void *context;
} kgen_listener;

/* The tuner, the profile, or both. */
typedef struct kgen_listeners {
    int count;
    kgen_listener each[2];
} kgen_listeners;

/* Runs a job, whose stream must not be capturing if anyone listens. If it succeeds, its time is
 * reported later: during another timed run, or by one of the two functions below. */
kgen_status kgen_run_timed(const kgen_job *job, kgen_listeners listeners);

/* Reports the launches that have finished. */
void kgen_timers_poll(void);

/* Waits for every timed launch so far, and reports it. */
void kgen_timers_finish(void);

#pragma GCC visibility pop

#endif
