/* The HIP double's events. From 5.7 an event remembers the stream that recorded it:
 *
 *   call                 reads that stream       if the stream has since begun a capture
 *   hipEventSynchronize  from 5.7                fails; from 6.2, invalidates the capture
 *   hipEventQuery        from 6.2                fails, and invalidates the capture
 *   hipStreamWaitEvent   in 5.7 and 6.1; others  fails
 *                        check that it exists
 *   hipEventElapsedTime  never                   works */
#include "state.h"

/* A thread that asks this often, and makes no other call, is waiting. */
enum { POLLS_OF_A_WAIT = 3 };

struct ihipEvent_t {
    hipEvent_t next;
    bool is_timed;
    int device;
    long marker; /* 0 until it is recorded outside a capture */
    long milliseconds;
    hipStream_t stream;
    hipGraph_t captured_in;
};

static hipEvent_t events;

hipError_t hipEventCreateWithFlags(hipEvent_t *event, unsigned flags)
{
    ENTER;
    *event = zeroed(sizeof **event);
    **event = (struct ihipEvent_t){
        .next = events, .is_timed = !(flags & hipEventDisableTiming), .device = current_device};
    events = *event;
    return hipSuccess;
}

hipError_t hipEventDestroy(hipEvent_t event)
{
    ENTER;
    hipEvent_t *link = &events;
    while (*link != event)
        link = &(*link)->next;
    *link = event->next;
    free(event);
    return hipSuccess;
}

hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream)
{
    ENTER;
    hipStream_t recorder = resolve(stream);
    if (recorder->device != event->device)
        return answer(hipErrorInvalidHandle);
    event->captured_in = recorder->graph;
    event->stream = stream && (double_version >= 57 || recorder->graph) ? recorder : NULL;
    if (!recorder->graph) {
        event->marker = enqueue(recorder, (work){.kind = MARKER});
        event->milliseconds = recorder->milliseconds;
    }
    return hipSuccess;
}

void forget_captured_events(hipGraph_t graph)
{
    for (hipEvent_t event = events; event; event = event->next) {
        if (event->captured_in == graph) {
            event->captured_in = NULL;
            event->stream = NULL;
        }
    }
}

static bool is_ready(long marker)
{
    static _Thread_local long last_call;
    static _Thread_local long last_marker;
    static _Thread_local int polls;
    polls = last_marker == marker && last_call == double_calls() - 1 ? polls + 1 : 1;
    last_marker = marker;
    last_call = double_calls();
    if (polls >= POLLS_OF_A_WAIT)
        finish_through(marker);
    return !is_pending(marker);
}

static hipError_t check_stream(hipEvent_t event)
{
    if (!event->stream || event->stream->capture != hipStreamCaptureStatusActive)
        return hipSuccess;
    if (double_version < 62)
        return hipErrorStreamCaptureUnsupported;
    event->stream->capture = hipStreamCaptureStatusInvalidated;
    return hipErrorCapturedEvent;
}

hipError_t hipEventQuery(hipEvent_t event)
{
    ENTER;
    const hipError_t error = double_version >= 62 ? check_stream(event) : hipSuccess;
    if (error != hipSuccess)
        return answer(error);
    if (double_version >= 70 && event->stream && forbids_wait(event->stream))
        return answer(hipErrorStreamCaptureUnsupported);
    return answer(is_ready(event->marker) ? hipSuccess : hipErrorNotReady);
}

hipError_t hipEventSynchronize(hipEvent_t event)
{
    ENTER;
    const hipError_t error = check_stream(event);
    if (error != hipSuccess)
        return answer(error);
    if (event->stream && forbids_wait(event->stream))
        return answer(hipErrorStreamCaptureUnsupported);
    finish_through(event->marker);
    if (double_version == 62)
        forget_replays(event->device);
    return hipSuccess;
}

hipError_t hipEventElapsedTime(float *ms, hipEvent_t start, hipEvent_t stop)
{
    ENTER;
    if (!start->marker || !stop->marker || !start->is_timed || !stop->is_timed)
        return answer(hipErrorInvalidHandle);
    if (!is_ready(is_pending(stop->marker) ? stop->marker : start->marker) ||
        is_pending(start->marker))
        return answer(hipErrorNotReady);
    *ms = (float)(stop->milliseconds - start->milliseconds);
    return hipSuccess;
}

hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned flags)
{
    ENTER;
    (void)flags;
    hipStream_t waiter = resolve(stream);
    /* 6.0.2 has the check too, but 6.0.0 does not. */
    const bool checks_stream = double_version < 57 || double_version > 61;
    if (event->stream && checks_stream && !is_live(event->stream))
        return hipSuccess;
    if (!event->stream || event->stream->capture != hipStreamCaptureStatusActive) {
        enqueue(waiter, (work){.kind = WAIT, .awaited = event->marker});
        return hipSuccess;
    }
    if (!event->captured_in)
        return answer(hipErrorStreamCaptureIsolation);
    waiter->capture = hipStreamCaptureStatusActive;
    waiter->graph = event->captured_in;
    waiter->capture_id = event->stream->capture_id;
    return hipSuccess;
}
