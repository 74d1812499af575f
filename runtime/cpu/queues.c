/* Streams and events of the cpu backend.
 *
 * Work is done before the call that gives it returns, so a stream is only a place to capture a
 * graph, and an event only a time. As on a GPU, a stream that waits for an event of a capturing
 * stream joins the capture. */
#include "capture.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

typedef struct cpu_stream {
    _Atomic(kgen_graph) graph;
    struct cpu_stream *next_capturing;
    uint64_t capture_id;
    bool began_capture;
} cpu_stream;

typedef struct cpu_event {
    _Atomic(int64_t) nanoseconds; /* 0 unless it was last recorded outside a capture */
    _Atomic(uint64_t) capture_id; /* 0 unless it was last recorded inside one */
} cpu_event;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static cpu_stream *capturing_streams;
static uint64_t captures_begun;

kgen_status kgen_backend_stream_create(kgen_stream *stream)
{
    *stream = calloc(1, sizeof(cpu_stream));
    return *stream ? KGEN_OK : kgen_out_of_host_memory(sizeof(cpu_stream));
}

kgen_status kgen_backend_stream_destroy(kgen_stream stream)
{
    free(stream);
    return KGEN_OK;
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

kgen_graph kgen_capture_of(kgen_stream stream)
{
    cpu_stream *own = stream;
    return own ? atomic_load(&own->graph) : NULL;
}

kgen_status kgen_backend_capturing(kgen_stream stream, bool *capturing)
{
    *capturing = kgen_capture_of(stream) != NULL;
    return KGEN_OK;
}

static void enter_capture(cpu_stream *stream, kgen_graph graph, uint64_t id, bool began)
{
    stream->capture_id = id;
    stream->began_capture = began;
    stream->next_capturing = capturing_streams;
    capturing_streams = stream;
    atomic_store(&stream->graph, graph);
}

kgen_status kgen_backend_graph_begin(kgen_stream stream)
{
    kgen_graph graph = NULL;
    KGEN_TRY(kgen_graph_create(&graph));
    pthread_mutex_lock(&lock);
    enter_capture(stream, graph, ++captures_begun, true);
    pthread_mutex_unlock(&lock);
    return KGEN_OK;
}

kgen_status kgen_backend_graph_end(kgen_stream stream, kgen_graph *graph)
{
    const cpu_stream *own = stream;
    if (!own->began_capture)
        return KGEN_FAIL(KGEN_ERROR_ARGUMENT, "the capture began on another stream");
    *graph = kgen_capture_of(stream);
    pthread_mutex_lock(&lock);
    for (cpu_stream **link = &capturing_streams; *link;) {
        cpu_stream *member = *link;
        if (kgen_capture_of(member) == *graph) {
            *link = member->next_capturing;
            atomic_store(&member->graph, NULL);
        } else {
            link = &member->next_capturing;
        }
    }
    pthread_mutex_unlock(&lock);
    return KGEN_OK;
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
    *event = calloc(1, sizeof(cpu_event));
    return *event ? KGEN_OK : kgen_out_of_host_memory(sizeof(cpu_event));
}

kgen_status kgen_backend_event_destroy(kgen_event event)
{
    free(event);
    return KGEN_OK;
}

static int64_t now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

kgen_status kgen_backend_event_record(kgen_stream stream, kgen_event event)
{
    const cpu_stream *capturing = kgen_capture_of(stream) ? stream : NULL;
    cpu_event *own = event;
    atomic_store(&own->capture_id, capturing ? capturing->capture_id : 0);
    atomic_store(&own->nanoseconds, capturing ? 0 : now());
    return KGEN_OK;
}

static kgen_status join_capture(cpu_stream *stream, uint64_t id)
{
    const cpu_stream *member = capturing_streams;
    while (member && member->capture_id != id)
        member = member->next_capturing;
    if (!member)
        return KGEN_FAIL(KGEN_ERROR_ARGUMENT, "the event is from a capture that has ended");
    if (!stream || (kgen_capture_of(stream) && stream->capture_id != id))
        return KGEN_FAIL(KGEN_ERROR_ARGUMENT, "the event is from a capture that %s cannot join",
                         stream ? "a stream in another" : "the default stream");
    if (!kgen_capture_of(stream))
        enter_capture(stream, atomic_load(&member->graph), id, false);
    return KGEN_OK;
}

kgen_status kgen_backend_event_wait(kgen_stream stream, kgen_event event)
{
    cpu_event *own = event;
    const uint64_t id = atomic_load(&own->capture_id);
    if (!id && atomic_load(&own->nanoseconds) && kgen_capture_of(stream))
        return KGEN_FAIL(KGEN_ERROR_ARGUMENT, "a graph cannot wait for an event outside it");
    if (!id)
        return KGEN_OK;
    pthread_mutex_lock(&lock);
    const kgen_status status = join_capture(stream, id);
    pthread_mutex_unlock(&lock);
    return status;
}

bool kgen_backend_event_done(kgen_event event)
{
    (void)event;
    return true;
}

kgen_status kgen_backend_event_elapsed(kgen_event start, kgen_event stop, float *milliseconds)
{
    const int64_t from = atomic_load(&((cpu_event *)start)->nanoseconds);
    const int64_t to = atomic_load(&((cpu_event *)stop)->nanoseconds);
    if (!from || !to)
        return KGEN_FAIL(KGEN_ERROR_ARGUMENT, "the %s event has not been recorded outside a graph",
                         from ? "stop" : "start");
    *milliseconds = (float)((double)(to - from) / 1e6);
    return KGEN_OK;
}
