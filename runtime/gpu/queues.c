/* GPU streams and events. kgen's handles are the vendor's own. */
#include "vendor.h"

kgen_status kgen_backend_stream_create(kgen_stream *stream)
{
    GPU(Stream_t) created = NULL;
    KGEN_TRY(GPU_CALL(StreamCreate, &created));
    *stream = created;
    return KGEN_OK;
}

kgen_status kgen_backend_stream_destroy(kgen_stream stream)
{
    return GPU_CALL(StreamDestroy, stream);
}

kgen_status kgen_backend_stream_sync(kgen_stream stream)
{
    return GPU_CALL(StreamSynchronize, stream);
}

bool kgen_backend_stream_id(kgen_stream stream, uint64_t *id)
{
#if defined(KGEN_CUDA)
    unsigned long long found = 0;
    const gpu_error error = cudaStreamGetId(stream, &found);
    if (error != cudaSuccess)
        kgen_gpu_forget(error);
    *id = found;
    return error == cudaSuccess;
#else
    (void)stream;
    *id = 0;
    return false;
#endif
}

kgen_status kgen_backend_event_create(kgen_event *event, bool timed)
{
    GPU(Event_t) created = NULL;
    KGEN_TRY(GPU_CALL(EventCreateWithFlags, &created,
                      timed ? GPU(EventDefault) : GPU(EventDisableTiming)));
    *event = created;
    return KGEN_OK;
}

kgen_status kgen_backend_event_destroy(kgen_event event)
{
    return GPU_CALL(EventDestroy, event);
}

kgen_status kgen_backend_event_record(kgen_stream stream, kgen_event event)
{
    return GPU_CALL(EventRecord, event, stream);
}

kgen_status kgen_backend_event_wait(kgen_stream stream, kgen_event event)
{
    return GPU_CALL(StreamWaitEvent, stream, event, 0);
}

bool kgen_backend_event_done(kgen_event event)
{
    const gpu_error error = GPU(EventQuery)(event);
    if (error != GPU(Success))
        kgen_gpu_forget(error);
    return error == GPU(Success);
}

kgen_status kgen_backend_event_elapsed(kgen_event start, kgen_event stop, float *milliseconds)
{
    KGEN_TRY(GPU_CALL(EventSynchronize, start));
    KGEN_TRY(GPU_CALL(EventSynchronize, stop));
    return GPU_CALL(EventElapsedTime, milliseconds, start, stop);
}
