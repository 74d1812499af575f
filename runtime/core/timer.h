/* Timing launches on the device without making the host wait for them. */
#ifndef KGEN_CORE_TIMER_H
#define KGEN_CORE_TIMER_H

#include "job.h"

#pragma GCC visibility push(hidden)

/* Called at most once per launch, from any thread, one call at a time. It may not launch. */
typedef void kgen_time_report(void *context, double milliseconds);

/* Runs a job whose stream is not capturing. If it succeeds, its time is reported later: during
 * another timed run, or by kgen_timers_finish. */
kgen_status kgen_run_timed(const kgen_job *job, kgen_time_report *report, void *context);

/* Waits for every timed launch so far, and reports it. */
void kgen_timers_finish(void);

#pragma GCC visibility pop

#endif
