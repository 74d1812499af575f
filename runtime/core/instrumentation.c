/* Runs a job when KGEN_DEBUG, KGEN_PROFILE or KGEN_TUNE is set. They can be combined:
 *
 *   KGEN_DEBUG     checks the bounds, waits before and after the launch, and prints any failure
 *   KGEN_TUNE      may replace the job's variant with a candidate, and times it
 *   KGEN_PROFILE   times and counts the launch
 *
 * A launch that is being captured into a graph is neither waited for nor timed. */
#include "backend.h"
#include "bounds.h"
#include "profile.h"
#include "tuner.h"

#include <stdio.h>

static kgen_status run_measured(kgen_job *job, bool capturing)
{
    kgen_listeners listeners = {0};
    if ((job->device->instrumentation & KGEN_INSTRUMENT_TUNE) && !capturing)
        KGEN_TRY(kgen_tuner_take_turn(job, &listeners));
    return job->device->instrumentation & KGEN_INSTRUMENT_PROFILE
               ? kgen_run_profiled(job, capturing, listeners)
               : kgen_run_timed(job, listeners);
}

static kgen_status run_checked(kgen_job *job, bool capturing)
{
    KGEN_TRY(kgen_check_bounds(job, capturing));
    return run_measured(job, capturing);
}

static kgen_status wait_for(kgen_stream stream, const char *context)
{
    const int mode = kgen_backend_relax_capture();
    const kgen_status status = kgen_backend_stream_sync(stream);
    kgen_backend_restore_capture(mode);
    return kgen_prefixed(context, status);
}

/* The first wait keeps the kernel from being blamed for what came before it. */
static kgen_status run_synchronised(kgen_job *job)
{
    KGEN_TRY(wait_for(job->stream, "not launched, because earlier work failed"));
    KGEN_TRY(run_checked(job, false));
    return wait_for(job->stream, "faulted");
}

kgen_status kgen_run_instrumented(kgen_job *job)
{
    bool capturing = false;
    KGEN_TRY(kgen_backend_capturing(job->stream, &capturing));
    if (!(job->device->instrumentation & KGEN_INSTRUMENT_DEBUG))
        return run_measured(job, capturing);
    const kgen_status status = capturing ? run_checked(job, true) : run_synchronised(job);
    if (kgen_prefixed(job->kernel->name, status) != KGEN_OK)
        (void)fprintf(stderr, "kgen: %s\n", kgen_last_error());
    return status;
}
