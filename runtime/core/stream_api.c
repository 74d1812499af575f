/* The public functions about streams, events and graphs: the checks that every backend shares. */
#include "backend.h"
#include "preconditions.h"
#include "scratch.h"
#include "symbols.h"

kgen_status kgen_stream_create(kgen_stream *stream)
{
    KGEN_REQUIRE(stream);
    *stream = NULL;
    KGEN_API_TRY(kgen_require_device());
    return kgen_prefixed(__func__, kgen_backend_stream_create(stream));
}

kgen_status kgen_stream_destroy(kgen_stream stream)
{
    KGEN_API_TRY(kgen_require_device());
    if (!stream)
        return KGEN_OK;
    KGEN_API_TRY(kgen_refuse_capture(stream, "destroy the stream", "call kgen_graph_end first"));
    const kgen_status left = kgen_scratch_leave_stream(stream);
    KGEN_API_TRY(kgen_backend_stream_destroy(stream));
    return kgen_prefixed(__func__, left);
}

kgen_status kgen_sync(kgen_stream stream)
{
    KGEN_API_TRY(kgen_require_device());
    KGEN_API_TRY(kgen_refuse_capture(stream, "wait", "call kgen_graph_end first"));
    return kgen_prefixed(__func__, kgen_backend_stream_sync(stream));
}

kgen_status kgen_event_create(kgen_event *event)
{
    KGEN_REQUIRE(event);
    *event = NULL;
    KGEN_API_TRY(kgen_require_device());
    return kgen_prefixed(__func__, kgen_backend_event_create(event, true));
}

kgen_status kgen_event_record(kgen_stream stream, kgen_event event)
{
    KGEN_API_TRY(kgen_require_device());
    KGEN_REQUIRE(event);
    return kgen_prefixed(__func__, kgen_backend_event_record(stream, event));
}

kgen_status kgen_event_wait(kgen_stream stream, kgen_event event)
{
    KGEN_API_TRY(kgen_require_device());
    KGEN_REQUIRE(event);
    return kgen_prefixed(__func__, kgen_backend_event_wait(stream, event));
}

kgen_status kgen_event_elapsed(kgen_event start, kgen_event stop, float *milliseconds)
{
    KGEN_API_TRY(kgen_require_device());
    KGEN_REQUIRE(start);
    KGEN_REQUIRE(stop);
    KGEN_REQUIRE(milliseconds);
    return kgen_prefixed(__func__, kgen_backend_event_elapsed(start, stop, milliseconds));
}

kgen_status kgen_event_destroy(kgen_event event)
{
    KGEN_API_TRY(kgen_require_device());
    return event ? kgen_prefixed(__func__, kgen_backend_event_destroy(event)) : KGEN_OK;
}

kgen_status kgen_graph_begin(kgen_stream stream)
{
    KGEN_API_TRY(kgen_require_device());
    if (!stream)
        return KGEN_FAIL(
            KGEN_ERROR_ARGUMENT,
            "%s: the default stream cannot capture a graph; pass a stream from kgen_stream_create",
            __func__);
    KGEN_API_TRY(kgen_refuse_capture(stream, "begin a capture", "call kgen_graph_end first"));
    KGEN_API_TRY(kgen_backend_graph_begin(stream));
    kgen_note_capture(true);
    return KGEN_OK;
}

kgen_status kgen_graph_end(kgen_stream stream, kgen_graph *graph)
{
    KGEN_REQUIRE(graph);
    *graph = NULL;
    bool capturing = false;
    KGEN_API_TRY(kgen_require_device());
    KGEN_API_TRY(kgen_backend_capturing(stream, &capturing));
    if (!capturing)
        return KGEN_FAIL(KGEN_ERROR_ARGUMENT,
                         "%s: the stream is not capturing a graph; call kgen_graph_begin first",
                         __func__);
    kgen_note_capture(false);
    return kgen_prefixed(__func__, kgen_backend_graph_end(stream, graph));
}

kgen_status kgen_graph_launch(kgen_stream stream, kgen_graph graph)
{
    const kgen_device *device = NULL;
    KGEN_API_TRY(kgen_current_device(&device));
    KGEN_REQUIRE(graph);
    KGEN_API_TRY(kgen_refuse_capture(stream, "launch a graph",
                                     "call kgen_graph_end first, or use another stream"));
    KGEN_API_TRY(kgen_replay_with_symbols(stream, graph));
    if (device->instrumentation & KGEN_INSTRUMENT_DEBUG)
        KGEN_API_TRY(kgen_backend_stream_sync(stream));
    return KGEN_OK;
}

kgen_status kgen_graph_destroy(kgen_graph graph)
{
    KGEN_API_TRY(kgen_require_device());
    return graph ? kgen_prefixed(__func__, kgen_backend_graph_destroy(graph)) : KGEN_OK;
}
