/* Creates and destroys GPU streams and events, and records events. waits.c waits for them. kgen's
 * handles are the vendor's own. */
#include "event_streams.h"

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

bool kgen_backend_stream_id(kgen_stream stream, uint64_t *id)
{
#if defined(KGEN_CUDA)
    unsigned long long found = 0;
    const gpu_error error = cudaStreamGetId(stream, &found);
    if (error != cudaSuccess)
        kgen_gpu_clear_error(error);
    *id = found;
    return error == cudaSuccess;
#elif defined(GPU_IS_NVIDIA)
    (void)stream;
    *id = 0;
    return false;
#else
    /* AMD's HIP finishes a stream's work before it frees the stream, so a recycled handle keeps the
     * order too. A thread's own stream ends in the same way, before its variables do. */
    static _Thread_local char own_stream;
    *id = stream == hipStreamPerThread ? (uintptr_t)&own_stream : (uintptr_t)stream;
    return true;
#endif
}

kgen_status kgen_backend_event_create(kgen_event *event, bool timed)
{
#if !defined(GPU_IS_NVIDIA)
    timed = true; /* waits.c asks for an event's time to see whether it has happened */
#endif
    GPU(Event_t) created = NULL;
    KGEN_TRY(GPU_CALL(EventCreateWithFlags, &created,
                      timed ? GPU(EventDefault) : GPU(EventDisableTiming)));
    *event = created;
    return KGEN_OK;
}

kgen_status kgen_backend_event_destroy(kgen_event event)
{
#if !defined(GPU_IS_NVIDIA)
    kgen_gpu_forget_record(event);
#endif
    return GPU_CALL(EventDestroy, event);
}

kgen_status kgen_backend_event_record(kgen_stream stream, kgen_event event)
{
#if defined(GPU_IS_NVIDIA)
    return GPU_CALL(EventRecord, event, stream);
#else
    KGEN_TRY(GPU_CALL(EventRecord, event, stream));
    return kgen_gpu_note_record(event, stream);
#endif
}
