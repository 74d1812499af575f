/* Tying an object's life to a graph's, whoever began the capture.
 *
 * On NVIDIA a user object does it: its destructor runs when no graph, executable or replay is left.
 * AMD's user objects promise less. Before HIP 6.2 an executable does not hold them, and in 6.2 a
 * replay may outlast them. So there an object waits on a list until no replay can begin, and is
 * released after a wait for the device. Before 6.2, only kgen_graph_destroy can tell that no replay
 * will begin; an object that the program's own graph has adopted stays on the list. */
#include "adoptions.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

static kgen_status find_unspoilt_capture(kgen_stream stream, kgen_capture *found)
{
    KGEN_TRY(kgen_gpu_find_capture(stream, found));
    return found->graph ? KGEN_OK
                        : KGEN_FAIL(KGEN_ERROR_BACKEND, "an earlier error has spoilt the capture");
}

#if defined(GPU_IS_NVIDIA) || HIP_VERSION_MAJOR >= 6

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

#endif

#if defined(GPU_IS_NVIDIA)

kgen_status kgen_backend_graph_adopt(kgen_stream stream, void (*release)(void *), void *object)
{
    kgen_capture into = {0};
    const kgen_status status = find_unspoilt_capture(stream, &into);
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

kgen_status kgen_gpu_release_adopted(const kgen_capture *capture)
{
    (void)capture;
    return KGEN_OK;
}

#else

typedef struct adoption {
    struct adoption *next;
    kgen_capture capture;
    bool has_user_object;
    atomic_bool is_abandoned; /* no replay can begin, though one may be running */
    void (*release)(void *);
    void *object;
} adoption;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static adoption *adoptions;

static void abandon(void *object)
{
    adoption *adopted = object;
    atomic_store(&adopted->is_abandoned, true);
}

static kgen_status watch_graph(adoption *adopted)
{
#if HIP_VERSION_MAJOR >= 6
    adopted->has_user_object = kgen_gpu_library_version() >= 602;
    if (adopted->has_user_object)
        return add_user_object(adopted->capture.graph, abandon, adopted);
#endif
    (void)adopted;
    return KGEN_OK;
}

static void add_to_list(adoption *adopted)
{
    pthread_mutex_lock(&lock);
    adopted->next = adoptions;
    adoptions = adopted;
    pthread_mutex_unlock(&lock);
}

static adoption *take_abandoned(int device)
{
    adoption *taken = NULL;
    pthread_mutex_lock(&lock);
    for (adoption **link = &adoptions; *link;) {
        adoption *adopted = *link;
        if (adopted->capture.device == device && atomic_load(&adopted->is_abandoned)) {
            *link = adopted->next;
            adopted->next = taken;
            taken = adopted;
        } else {
            link = &adopted->next;
        }
    }
    pthread_mutex_unlock(&lock);
    return taken;
}

static kgen_status drain(int device)
{
    int current = 0;
    KGEN_TRY(kgen_backend_device_get(&current));
    if (current == device)
        return kgen_backend_device_drain();
    KGEN_TRY(kgen_backend_device_set(device));
    const kgen_status status = kgen_backend_device_drain();
    KGEN_TRY(kgen_backend_device_set(current));
    return status;
}

static kgen_status release_abandoned(int device)
{
    adoption *taken = take_abandoned(device);
    const kgen_status status = taken ? drain(device) : KGEN_OK;
    while (taken) {
        adoption *adopted = taken;
        taken = adopted->next;
        if (status == KGEN_OK) {
            adopted->release(adopted->object);
            free(adopted);
        } else {
            add_to_list(adopted);
        }
    }
    return status;
}

/* Only captures make the list grow, so they also empty it, and no launch that runs has to wait. */
kgen_status kgen_backend_graph_adopt(kgen_stream stream, void (*release)(void *), void *object)
{
    kgen_capture into = {0};
    adoption *adopted = malloc(sizeof *adopted);
    kgen_status status =
        adopted ? find_unspoilt_capture(stream, &into) : kgen_out_of_host_memory(sizeof *adopted);
    if (status == KGEN_OK)
        status = release_abandoned(into.device);
    if (status != KGEN_OK) {
        free(adopted);
        release(object);
        return status;
    }
    *adopted = (adoption){.capture = into, .release = release, .object = object};
    status = watch_graph(adopted);
    add_to_list(adopted);
    return status;
}

/* Up to HIP 6.2, destroying an executable may free what a running replay uses. */
kgen_status kgen_gpu_wait_for_replays(const kgen_capture *capture)
{
    return drain(capture->device);
}

kgen_status kgen_gpu_release_adopted(const kgen_capture *capture)
{
    pthread_mutex_lock(&lock);
    for (adoption *adopted = adoptions; adopted; adopted = adopted->next)
        if (!adopted->has_user_object && adopted->capture.id == capture->id &&
            adopted->capture.graph == capture->graph)
            abandon(adopted);
    pthread_mutex_unlock(&lock);
    return release_abandoned(capture->device);
}

#endif
