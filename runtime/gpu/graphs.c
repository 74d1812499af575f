/* GPU graphs: stream capture, and tying an object's life to a graph's.
 *
 * A user object does the tying whoever began the capture. HIP has them from 5.3; before that an
 * object is filed under its capture's id, for kgen_graph_destroy to find. */
#include "vendor.h"

#include <pthread.h>
#include <stdlib.h>

#if defined(KGEN_CUDA) || HIP_VERSION_MAJOR * 100 + HIP_VERSION_MINOR >= 503
#define HAS_USER_OBJECTS 1
#endif

struct kgen_graph_object {
    NATIVE(Graph_t) graph;
    NATIVE(GraphExec_t) executable;
    unsigned long long capture_id;
};

typedef struct capture {
    unsigned long long id;
    NATIVE(Graph_t) graph;
} capture;

static kgen_status find_capture(kgen_stream stream, capture *found)
{
    enum NATIVE(StreamCaptureStatus) state = NATIVE(StreamCaptureStatusNone);
#if !defined(GPU_IS_NVIDIA)
    const hipGraphNode_t *nodes = NULL;
    size_t count = 0;
    return NATIVE_CALL(StreamGetCaptureInfo_v2, stream, &state, &found->id, &found->graph, &nodes,
                       &count);
#elif CUDART_VERSION >= 13000
    return NATIVE_CALL(StreamGetCaptureInfo, stream, &state, &found->id, &found->graph, NULL, NULL,
                       NULL);
#else
    return NATIVE_CALL(StreamGetCaptureInfo, stream, &state, &found->id, &found->graph, NULL, NULL);
#endif
}

#if defined(HAS_USER_OBJECTS)

kgen_status kgen_backend_graph_adopt(kgen_stream stream, void (*release)(void *), void *object)
{
    capture into = {0};
    NATIVE(UserObject_t) owner = NULL;
    kgen_status status = find_capture(stream, &into);
    if (status == KGEN_OK && !into.graph)
        status = KGEN_FAIL(KGEN_ERROR_BACKEND, "an earlier error has spoilt the capture");
    if (status == KGEN_OK)
        status = NATIVE_CALL(UserObjectCreate, &owner, object, release, 1,
                             NATIVE(UserObjectNoDestructorSync));
    if (status != KGEN_OK) {
        release(object);
        return status;
    }
    status = NATIVE_CALL(GraphRetainUserObject, into.graph, owner, 1, NATIVE(GraphUserObjectMove));
    if (status != KGEN_OK)
        (void)NATIVE(UserObjectRelease)(owner, 1);
    return status;
}

static kgen_status release_adopted(kgen_graph graph)
{
    (void)graph;
    return KGEN_OK;
}

#else

typedef struct adoption {
    struct adoption *next;
    unsigned long long capture_id;
    void (*release)(void *);
    void *object;
} adoption;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static adoption *adoptions;

kgen_status kgen_backend_graph_adopt(kgen_stream stream, void (*release)(void *), void *object)
{
    capture into = {0};
    adoption *filed = malloc(sizeof *filed);
    const kgen_status status =
        filed ? find_capture(stream, &into) : kgen_out_of_host_memory(sizeof *filed);
    if (status != KGEN_OK) {
        free(filed);
        release(object);
        return status;
    }
    pthread_mutex_lock(&lock);
    *filed = (adoption){adoptions, into.id, release, object};
    adoptions = filed;
    pthread_mutex_unlock(&lock);
    return KGEN_OK;
}

static kgen_status release_adopted(kgen_graph graph)
{
    /* A replay may still be running. */
    if (graph->executable)
        KGEN_TRY(kgen_backend_device_sync());
    pthread_mutex_lock(&lock);
    for (adoption **link = &adoptions; *link;) {
        adoption *filed = *link;
        if (filed->capture_id == graph->capture_id) {
            *link = filed->next;
            filed->release(filed->object);
            free(filed);
        } else {
            link = &filed->next;
        }
    }
    pthread_mutex_unlock(&lock);
    return KGEN_OK;
}

#endif

kgen_status kgen_backend_capturing(kgen_stream stream, bool *capturing)
{
    enum NATIVE(StreamCaptureStatus) state = NATIVE(StreamCaptureStatusNone);
    if (stream)
        KGEN_TRY(NATIVE_CALL(StreamIsCapturing, stream, &state));
    *capturing = state != NATIVE(StreamCaptureStatusNone);
    return KGEN_OK;
}

/* Relaxed, so that this thread and others may go on allocating. */
kgen_status kgen_backend_graph_begin(kgen_stream stream)
{
    return NATIVE_CALL(StreamBeginCapture, stream, NATIVE(StreamCaptureModeRelaxed));
}

static kgen_status take_apart(kgen_graph graph)
{
    KGEN_TRY(release_adopted(graph));
    if (graph->executable)
        KGEN_TRY(NATIVE_CALL(GraphExecDestroy, graph->executable));
    return graph->graph ? NATIVE_CALL(GraphDestroy, graph->graph) : KGEN_OK;
}

kgen_status kgen_backend_graph_destroy(kgen_graph graph)
{
    const kgen_status status = take_apart(graph);
    free(graph);
    return status;
}

kgen_status kgen_backend_graph_end(kgen_stream stream, kgen_graph *graph)
{
    capture ending = {0};
    KGEN_TRY(find_capture(stream, &ending));
    kgen_graph made = calloc(1, sizeof *made);
    if (!made)
        return kgen_out_of_host_memory(sizeof *made);
    NATIVE(GraphExec_t) executable = NULL;
    kgen_status status = NATIVE_CALL(StreamEndCapture, stream, &made->graph);
    if (status != KGEN_OK) {
        free(made);
        return status;
    }
    made->capture_id = ending.id;
    status = NATIVE_CALL(GraphInstantiateWithFlags, &executable, made->graph, 0);
    if (status != KGEN_OK) {
        (void)kgen_backend_graph_destroy(made);
        return status;
    }
    made->executable = executable;
    *graph = made;
    return KGEN_OK;
}

kgen_status kgen_backend_graph_launch(kgen_stream stream, kgen_graph graph)
{
    return NATIVE_CALL(GraphLaunch, graph->executable, stream);
}

/* This fails only when the device is lost, which the next call reports. */
static int exchange_capture_mode(int wanted)
{
    enum NATIVE(StreamCaptureMode) mode = (enum NATIVE(StreamCaptureMode))wanted;
    (void)NATIVE(ThreadExchangeStreamCaptureMode)(&mode);
    return (int)mode;
}

int kgen_backend_relax_capture(void)
{
    return exchange_capture_mode(NATIVE(StreamCaptureModeRelaxed));
}

void kgen_backend_restore_capture(int mode)
{
    (void)exchange_capture_mode(mode);
}
