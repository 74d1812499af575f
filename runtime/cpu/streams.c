/* Streams and events of the cpu backend.
 *
 * All work has finished when the call that submits it returns. So a stream only matters for
 * capturing a graph, and an event only holds a time. Capture follows CUDA's rules. A stream that
 * waits for an event of a capturing stream joins the capture. Nothing may wait for a capturing
 * stream, as the default stream and kgen_device_sync would.
 *
 * The static functions need the registry's lock. */
#include "capture.h"
#include "registry.h"

#include <stdlib.h>
#include <time.h>

/* A place in a capture. */
typedef struct capture_point {
    uint64_t id; /* 0 outside any capture */
    cpu_graph *graph;
    graph_node *last;
} capture_point;

typedef struct cpu_stream {
    kgen_handle handle;
    capture_point capture;
    struct cpu_stream *next_capturing;
    bool began_capture;
} cpu_stream;

typedef struct cpu_event {
    kgen_handle handle;
    capture_point capture; /* where it was last recorded */
    int64_t nanoseconds;   /* 0 unless that was outside a capture */
} cpu_event;

/* Makes the call under the registry's lock, and has its status as its value. */
#define LOCKED(call) (kgen_lock_registry(), unlocked(call))

static kgen_status unlocked(kgen_status status)
{
    kgen_unlock_registry();
    return status;
}

static kgen_status refuse_during_capture(const char *action, const char *fix)
{
    if (!kgen_the_registry()->open_captures)
        return KGEN_OK;
    return KGEN_FAIL(KGEN_ERROR_ARGUMENT,
                     "cannot %s while a stream is capturing a graph; %s, or call kgen_graph_end "
                     "first",
                     action, fix);
}

/* The default stream is NULL, and needs no lock. */
static kgen_status find_stream(kgen_stream handle, cpu_stream **stream)
{
    *stream = NULL;
    if (!handle)
        return refuse_during_capture("use the default stream", "pass another stream");
    *stream = kgen_handle_find(KGEN_HANDLE_STREAM, handle);
    return *stream ? KGEN_OK : KGEN_ERROR_ARGUMENT;
}

static kgen_status find_event(kgen_event handle, cpu_event **event)
{
    *event = kgen_handle_find(KGEN_HANDLE_EVENT, handle);
    return *event ? KGEN_OK : KGEN_ERROR_ARGUMENT;
}

static bool is_capturing(const cpu_stream *stream)
{
    return stream && stream->capture.id;
}

static kgen_status create(kgen_handle_kind kind, size_t bytes, void **value)
{
    const kgen_handle *handle = kgen_handle_create(kind, bytes);
    if (!handle)
        return KGEN_ERROR_OUT_OF_MEMORY;
    *value = handle->value;
    return KGEN_OK;
}

static kgen_status destroy(kgen_handle_kind kind, void *value)
{
    kgen_handle *handle = kgen_handle_find(kind, value);
    if (!handle)
        return KGEN_ERROR_ARGUMENT;
    kgen_handle_remove(handle);
    free(handle);
    return KGEN_OK;
}

kgen_status kgen_backend_device_sync(void)
{
    return refuse_during_capture("wait for the device", "wait for one stream with kgen_sync");
}

kgen_status kgen_backend_device_safe_sync(void)
{
    return kgen_backend_device_sync();
}

kgen_status kgen_backend_stream_create(kgen_stream *stream)
{
    return LOCKED(create(KGEN_HANDLE_STREAM, sizeof(cpu_stream), stream));
}

kgen_status kgen_backend_stream_destroy(kgen_stream stream)
{
    return LOCKED(destroy(KGEN_HANDLE_STREAM, stream));
}

kgen_status kgen_backend_stream_sync(kgen_stream stream)
{
    (void)stream;
    return KGEN_OK;
}

/* Finished work is in order with all later work, whatever its stream. */
bool kgen_backend_stream_id(kgen_stream stream, uint64_t *id)
{
    (void)stream;
    *id = 0;
    return true;
}

/* `work` may be NULL, only to ask. */
static kgen_status record_if_capturing(kgen_stream handle, const kgen_work *work, bool *capturing)
{
    cpu_stream *stream = NULL;
    KGEN_TRY(find_stream(handle, &stream));
    *capturing = is_capturing(stream);
    return *capturing && work
               ? kgen_graph_append(stream->capture.graph, &stream->capture.last, NULL, work)
               : KGEN_OK;
}

kgen_status kgen_backend_capturing(kgen_stream stream, bool *capturing)
{
    return stream ? LOCKED(record_if_capturing(stream, NULL, capturing))
                  : record_if_capturing(NULL, NULL, capturing);
}

kgen_status kgen_submit(kgen_stream stream, const kgen_work *work)
{
    bool capturing = false;
    KGEN_TRY(stream ? LOCKED(record_if_capturing(stream, work, &capturing))
                    : record_if_capturing(NULL, work, &capturing));
    return capturing ? KGEN_OK : kgen_work_run(work);
}

static void enter_capture(cpu_stream *stream, capture_point point, bool began)
{
    kgen_registry *registry = kgen_the_registry();
    stream->capture = point;
    stream->began_capture = began;
    stream->next_capturing = registry->capturing_streams;
    registry->capturing_streams = stream;
}

static kgen_status begin_capture(kgen_stream handle)
{
    kgen_registry *registry = kgen_the_registry();
    cpu_stream *stream = kgen_handle_find(KGEN_HANDLE_STREAM, handle);
    if (!stream)
        return KGEN_ERROR_ARGUMENT;
    capture_point start = {.id = ++registry->captures_begun};
    KGEN_TRY(kgen_graph_create(&start.graph));
    enter_capture(stream, start, true);
    registry->open_captures++;
    return KGEN_OK;
}

kgen_status kgen_backend_graph_begin(kgen_stream stream)
{
    return LOCKED(begin_capture(stream));
}

static kgen_status end_capture(kgen_stream handle, kgen_graph *graph)
{
    kgen_registry *registry = kgen_the_registry();
    cpu_stream *stream = NULL;
    KGEN_TRY(find_stream(handle, &stream));
    if (!is_capturing(stream) || !stream->began_capture)
        return KGEN_FAIL(KGEN_ERROR_ARGUMENT, "the capture began on another stream; end it there");
    const capture_point end = stream->capture;
    for (cpu_stream **link = &registry->capturing_streams; *link;) {
        cpu_stream *member = *link;
        if (member->capture.id == end.id) {
            *link = member->next_capturing;
            member->capture = (capture_point){0};
        } else {
            link = &member->next_capturing;
        }
    }
    registry->open_captures--;
    return kgen_graph_finish(end.graph, end.last, graph);
}

kgen_status kgen_backend_graph_end(kgen_stream stream, kgen_graph *graph)
{
    return LOCKED(end_capture(stream, graph));
}

static kgen_status add_destructor(kgen_stream handle, void (*release)(void *), void *object)
{
    cpu_stream *stream = NULL;
    KGEN_TRY(find_stream(handle, &stream));
    if (!is_capturing(stream))
        return KGEN_FAIL(KGEN_ERROR_ARGUMENT,
                         "another thread ended the capture during this launch");
    return kgen_graph_add_destructor(stream->capture.graph, release, object);
}

kgen_status kgen_backend_graph_add_destructor(kgen_stream stream, void (*release)(void *),
                                              void *object)
{
    const kgen_status status = LOCKED(add_destructor(stream, release, object));
    if (status != KGEN_OK)
        release(object);
    return status;
}

int kgen_backend_relax_capture(void)
{
    return 0;
}

void kgen_backend_restore_capture(int mode)
{
    (void)mode;
}

kgen_status kgen_backend_event_create(kgen_event *event, bool timed)
{
    (void)timed;
    return LOCKED(create(KGEN_HANDLE_EVENT, sizeof(cpu_event), event));
}

kgen_status kgen_backend_event_destroy(kgen_event event)
{
    return LOCKED(destroy(KGEN_HANDLE_EVENT, event));
}

static int64_t now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

static kgen_status record(kgen_stream stream_handle, kgen_event event_handle)
{
    cpu_stream *stream = NULL;
    cpu_event *event = NULL;
    KGEN_TRY(find_stream(stream_handle, &stream));
    KGEN_TRY(find_event(event_handle, &event));
    event->capture = stream ? stream->capture : (capture_point){0};
    event->nanoseconds = is_capturing(stream) ? 0 : now();
    return KGEN_OK;
}

kgen_status kgen_backend_event_record(kgen_stream stream, kgen_event event)
{
    return LOCKED(record(stream, event));
}

static kgen_status join_capture(cpu_stream *stream, capture_point point)
{
    const cpu_stream *member = kgen_the_registry()->capturing_streams;
    while (member && member->capture.id != point.id)
        member = member->next_capturing;
    if (!member || !stream)
        return KGEN_FAIL(KGEN_ERROR_ARGUMENT,
                         "the event is from a capture that has ended; record it again");
    if (!is_capturing(stream)) {
        enter_capture(stream, point, false);
        return KGEN_OK;
    }
    if (stream->capture.id != point.id)
        return KGEN_FAIL(KGEN_ERROR_ARGUMENT,
                         "the event belongs to one capture and the stream to another; wait for an "
                         "event of the stream's own capture");
    return kgen_graph_append(point.graph, &stream->capture.last, point.last, NULL);
}

static kgen_status wait_for(kgen_stream stream_handle, kgen_event event_handle)
{
    cpu_stream *stream = NULL;
    cpu_event *event = NULL;
    KGEN_TRY(find_stream(stream_handle, &stream));
    KGEN_TRY(find_event(event_handle, &event));
    if (event->nanoseconds && is_capturing(stream))
        return KGEN_FAIL(KGEN_ERROR_ARGUMENT,
                         "the stream is capturing a graph, but the event was recorded outside it; "
                         "wait for the event before kgen_graph_begin");
    return event->capture.id ? join_capture(stream, event->capture) : KGEN_OK;
}

kgen_status kgen_backend_event_wait(kgen_stream stream, kgen_event event)
{
    return LOCKED(wait_for(stream, event));
}

kgen_status kgen_backend_event_safe_wait(kgen_stream stream, kgen_event event)
{
    return kgen_backend_event_wait(stream, event);
}

bool kgen_backend_event_done(kgen_event event)
{
    (void)event;
    return true;
}

static kgen_status elapsed(kgen_event start, kgen_event stop, float *milliseconds)
{
    cpu_event *from = NULL;
    cpu_event *to = NULL;
    KGEN_TRY(find_event(start, &from));
    KGEN_TRY(find_event(stop, &to));
    if (!from->nanoseconds || !to->nanoseconds)
        return KGEN_FAIL(KGEN_ERROR_ARGUMENT,
                         "the %s event has no time; record it with kgen_event_record on a stream "
                         "that is not capturing a graph",
                         from->nanoseconds ? "stop" : "start");
    *milliseconds = (float)((double)(to->nanoseconds - from->nanoseconds) / 1e6);
    return KGEN_OK;
}

kgen_status kgen_backend_event_elapsed(kgen_event start, kgen_event stop, float *milliseconds)
{
    return LOCKED(elapsed(start, stop, milliseconds));
}
