/* The HIP double's stream capture, and the calls that a capture forbids.
 *
 * A capture in the global mode concerns every thread; one in the thread-local mode, the thread that
 * began it. A thread in the relaxed mode may allocate all the same, and from 6.1 also wait for
 * another stream. From 6.2 a forbidden call invalidates the captures that it concerns, and any
 * capture forbids a wait for the device. */
#include "state.h"

static _Thread_local hipStreamCaptureMode thread_mode = hipStreamCaptureModeGlobal;

static void invalidate(hipStream_t stream)
{
    if (double_version >= 62)
        stream->capture = hipStreamCaptureStatusInvalidated;
}

static bool meets_strict_capture(void)
{
    bool meets = false;
    for (hipStream_t stream = streams; stream; stream = stream->next) {
        if (stream->began_capture && (stream->mode == hipStreamCaptureModeGlobal ||
                                      (stream->mode == hipStreamCaptureModeThreadLocal &&
                                       pthread_equal(stream->capturer, pthread_self())))) {
            invalidate(stream);
            meets = true;
        }
    }
    return meets;
}

bool forbids_allocation(void)
{
    return thread_mode != hipStreamCaptureModeRelaxed && meets_strict_capture();
}

/* Up to 6.1, what counts is the mode of the stream's own last capture; a new stream's is global. */
bool forbids_wait(hipStream_t stream)
{
    if (double_version < 56)
        return false;
    if (stream->capture != hipStreamCaptureStatusNone) {
        invalidate(stream);
        return true;
    }
    if (double_version >= 61 && thread_mode == hipStreamCaptureModeRelaxed)
        return false;
    return (double_version >= 62 || stream->mode == hipStreamCaptureModeGlobal) &&
           meets_strict_capture();
}

bool forbids_device_wait(void)
{
    bool forbids = false;
    for (hipStream_t stream = streams; stream && double_version >= 62; stream = stream->next) {
        if (stream->began_capture) {
            invalidate(stream);
            forbids = true;
        }
    }
    return forbids;
}

hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode *mode)
{
    ENTER;
    const hipStreamCaptureMode old = thread_mode;
    thread_mode = *mode;
    *mode = old;
    return hipSuccess;
}

hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode mode)
{
    ENTER;
    static unsigned long long count;
    stream = resolve(stream);
    stream->capture = hipStreamCaptureStatusActive;
    stream->mode = mode;
    stream->began_capture = true;
    stream->capturer = pthread_self();
    stream->capture_id = ++count;
    stream->graph = zeroed(sizeof *stream->graph);
    stream->graph->references = 1;
    return hipSuccess;
}

hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t *pGraph)
{
    ENTER;
    stream = resolve(stream);
    if (!stream->began_capture)
        return answer(hipErrorStreamCaptureUnmatched);
    hipGraph_t graph = stream->graph;
    const bool is_invalidated = stream->capture == hipStreamCaptureStatusInvalidated;
    forget_captured_events(graph);
    stream->began_capture = false;
    for (hipStream_t each = streams; each; each = each->next) {
        if (each->graph == graph) {
            each->capture = hipStreamCaptureStatusNone;
            each->graph = NULL;
        }
    }
    *pGraph = is_invalidated ? NULL : graph;
    if (is_invalidated)
        release_graph(graph);
    return answer(is_invalidated ? hipErrorStreamCaptureInvalidated : hipSuccess);
}

hipError_t hipStreamIsCapturing(hipStream_t stream, hipStreamCaptureStatus *pCaptureStatus)
{
    ENTER;
    if (double_version < 70 && !is_live(resolve(stream)))
        return answer(hipErrorContextIsDestroyed);
    *pCaptureStatus = resolve(stream)->capture;
    return hipSuccess;
}

hipError_t hipStreamGetCaptureInfo_v2(hipStream_t stream, hipStreamCaptureStatus *captureStatus_out,
                                      unsigned long long *id_out, hipGraph_t *graph_out,
                                      const hipGraphNode_t **dependencies_out,
                                      size_t *numDependencies_out)
{
    ENTER;
    stream = resolve(stream);
    *captureStatus_out = stream->capture;
    if (stream->capture == hipStreamCaptureStatusActive) {
        *id_out = stream->capture_id;
        *graph_out = stream->graph;
        *dependencies_out = NULL;
        *numDependencies_out = 0;
    }
    return hipSuccess;
}
