/* Waiting for streams and events, and asking whether an event has happened.
 *
 * On NVIDIA each is one call. AMD's HIP makes an event remember the stream that recorded it, and
 * hipEventQuery, hipEventSynchronize and hipStreamWaitEvent then look at that stream. They read
 * freed memory if it has been destroyed. If it has begun a capture, they fail or invalidate the
 * capture. The program may do either without telling kgen. hipEventElapsedTime looks only at the
 * events, on every version, so it serves as the query, and the host waits by repeating it. */
#include "event_streams.h"

#include <sched.h>
#include <time.h>

#if defined(GPU_IS_NVIDIA)

kgen_status kgen_backend_device_safe_sync(void)
{
    return kgen_backend_device_sync();
}

kgen_status kgen_backend_stream_sync(kgen_stream stream)
{
    return GPU_CALL(StreamSynchronize, stream);
}

kgen_status kgen_backend_event_wait(kgen_stream stream, kgen_event event)
{
    return GPU_CALL(StreamWaitEvent, stream, event, 0);
}

kgen_status kgen_backend_event_safe_wait(kgen_stream stream, kgen_event event)
{
    return kgen_backend_event_wait(stream, event);
}

bool kgen_backend_event_done(kgen_event event)
{
    const gpu_error error = GPU(EventQuery)(event);
    if (error != GPU(Success))
        kgen_gpu_clear_error(error);
    return error == GPU(Success);
}

kgen_status kgen_backend_event_elapsed(kgen_event start, kgen_event stop, float *milliseconds)
{
    KGEN_TRY(GPU_CALL(EventSynchronize, start));
    KGEN_TRY(GPU_CALL(EventSynchronize, stop));
    return GPU_CALL(EventElapsedTime, milliseconds, start, stop);
}

#else

/* A short wait stays on the processor, as HIP's own does. */
enum { POLLS_BEFORE_SLEEP = 256, SLEEP_NANOSECONDS = 50000 };

kgen_status kgen_backend_event_elapsed(kgen_event start, kgen_event stop, float *milliseconds)
{
    for (uint64_t polls = 0;; polls++) {
        const gpu_error error = hipEventElapsedTime(milliseconds, start, stop);
        if (error != hipErrorNotReady)
            return kgen_gpu_check(error, "hipEventElapsedTime");
        kgen_gpu_clear_error(error);
        if (polls < POLLS_BEFORE_SLEEP)
            (void)sched_yield();
        else
            (void)nanosleep(&(struct timespec){.tv_nsec = SLEEP_NANOSECONDS}, NULL);
    }
}

bool kgen_backend_event_done(kgen_event event)
{
    float milliseconds = 0;
    const gpu_error error = hipEventElapsedTime(&milliseconds, event, event);
    if (error != hipSuccess)
        kgen_gpu_clear_error(error);
    return error == hipSuccess;
}

static kgen_status wait_on_host(kgen_event event)
{
    float milliseconds = 0;
    return kgen_backend_event_elapsed(event, event, &milliseconds);
}

kgen_status kgen_backend_event_safe_wait(kgen_stream stream, kgen_event event)
{
    (void)stream;
    return wait_on_host(event);
}

/* Whether HIP refused a call only because some other stream is capturing. */
static bool is_refused_for_other_capture(kgen_stream stream, gpu_error error, gpu_error refusal)
{
    if (error != refusal)
        return false;
    kgen_gpu_clear_error(error);
    bool capturing = false;
    return kgen_backend_capturing(stream, &capturing) == KGEN_OK && !capturing;
}

/* HIP refuses an event that was recorded before its stream began to capture. */
kgen_status kgen_backend_event_wait(kgen_stream stream, kgen_event event)
{
    if (kgen_gpu_is_orphan(event))
        return KGEN_OK;
    const gpu_error error = hipStreamWaitEvent(stream, event, 0);
    if (is_refused_for_other_capture(stream, error, hipErrorStreamCaptureIsolation) &&
        wait_on_host(event) == KGEN_OK)
        return KGEN_OK;
    return kgen_gpu_check(error, "hipStreamWaitEvent");
}

static kgen_status sync_through_event(kgen_stream stream)
{
    kgen_event end = NULL;
    KGEN_TRY(kgen_backend_event_create(&end, true));
    kgen_status status = kgen_backend_event_record(stream, end);
    if (status == KGEN_OK)
        status = wait_on_host(end);
    const kgen_status destroyed = kgen_backend_event_destroy(end);
    return status != KGEN_OK ? status : destroyed;
}

/* Before 6.1, HIP ignores the relaxed mode here. Its refusal does the capture no harm. */
kgen_status kgen_backend_stream_sync(kgen_stream stream)
{
    const int mode = kgen_backend_relax_capture();
    const gpu_error error = hipStreamSynchronize(stream);
    const kgen_status status =
        is_refused_for_other_capture(stream, error, hipErrorStreamCaptureUnsupported)
            ? sync_through_event(stream)
            : kgen_gpu_check(error, "hipStreamSynchronize");
    kgen_backend_restore_capture(mode);
    return status;
}

/* From 6.2, hipDeviceSynchronize invalidates every capture. hipFree waits too, and invalidates
 * none. */
kgen_status kgen_backend_device_safe_sync(void)
{
    void *memory = NULL;
    if (kgen_backend_allocate(KGEN_MEMORY_DEVICE, &memory, 1) != KGEN_OK)
        return kgen_backend_device_sync();
    return kgen_backend_free(KGEN_MEMORY_DEVICE, memory);
}

#endif
