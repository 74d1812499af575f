/* Calls a destructor when a graph is gone, so that a captured reduction's scratch can be reused.
 *
 * On NVIDIA this is a CUDA user object, whose destructor runs when no graph, executable or replay
 * is left. AMD's user objects are not reliable enough. Before HIP 6.2 an executable does not hold
 * them, in 6.2 a replay may outlast them, and hipGraphExecUpdate does not transfer them. So on AMD
 * the destructors wait on a list until kgen_graph_destroy. Those of a graph that the program
 * captured with HIP's own API never run. */
#include "graph_destructors.h"

#include <pthread.h>
#include <stdlib.h>

static kgen_status find_valid_capture(kgen_stream stream, kgen_capture *found)
{
    KGEN_TRY(kgen_gpu_find_capture(stream, found));
    return found->graph
               ? KGEN_OK
               : KGEN_FAIL(KGEN_ERROR_BACKEND,
                           "an earlier error invalidated the capture; end it, and begin a new one");
}

#if defined(GPU_IS_NVIDIA)

/* If this fails, the destructor runs too. */
static kgen_status add_user_object(NATIVE(Graph_t) graph, void (*destructor)(void *), void *object)
{
    NATIVE(UserObject_t) owner = NULL;
    kgen_status status = NATIVE_CALL(UserObjectCreate, &owner, object, destructor, 1,
                                     NATIVE(UserObjectNoDestructorSync));
    if (status != KGEN_OK) {
        destructor(object);
        return status;
    }
    status = NATIVE_CALL(GraphRetainUserObject, graph, owner, 1, NATIVE(GraphUserObjectMove));
    if (status != KGEN_OK)
        (void)NATIVE(UserObjectRelease)(owner, 1);
    return status;
}

kgen_status kgen_backend_graph_add_destructor(kgen_stream stream, void (*release)(void *),
                                              void *object)
{
    kgen_capture into = {0};
    const kgen_status status = find_valid_capture(stream, &into);
    if (status == KGEN_OK)
        return add_user_object(into.graph, release, object);
    release(object);
    return status;
}

kgen_status kgen_gpu_wait_for_replays(const kgen_capture *capture)
{
    (void)capture;
    return KGEN_OK;
}

void kgen_gpu_run_destructors(const kgen_capture *capture)
{
    (void)capture;
}

#else

typedef struct graph_destructor {
    struct graph_destructor *next;
    kgen_capture capture;
    void (*release)(void *);
    void *object;
} graph_destructor;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static graph_destructor *destructors;

kgen_status kgen_backend_graph_add_destructor(kgen_stream stream, void (*release)(void *),
                                              void *object)
{
    kgen_capture into = {0};
    graph_destructor *added = malloc(sizeof *added);
    const kgen_status status =
        added ? find_valid_capture(stream, &into) : kgen_out_of_host_memory(sizeof *added);
    if (status != KGEN_OK) {
        free(added);
        release(object);
        return status;
    }
    pthread_mutex_lock(&lock);
    *added = (graph_destructor){destructors, into, release, object};
    destructors = added;
    pthread_mutex_unlock(&lock);
    return KGEN_OK;
}

kgen_status kgen_gpu_wait_for_replays(const kgen_capture *capture)
{
    int current = 0;
    KGEN_TRY(kgen_backend_device_get(&current));
    if (current == capture->device)
        return kgen_backend_device_safe_sync();
    KGEN_TRY(kgen_backend_device_set(capture->device));
    const kgen_status status = kgen_backend_device_safe_sync();
    KGEN_TRY(kgen_backend_device_set(current));
    return status;
}

void kgen_gpu_run_destructors(const kgen_capture *capture)
{
    pthread_mutex_lock(&lock);
    for (graph_destructor **link = &destructors; *link;) {
        graph_destructor *held = *link;
        if (held->capture.id == capture->id && held->capture.graph == capture->graph) {
            *link = held->next;
            held->release(held->object);
            free(held);
        } else {
            link = &held->next;
        }
    }
    pthread_mutex_unlock(&lock);
}

#endif
