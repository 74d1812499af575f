/* The HIP double's streams. As in every version of HIP, destroying one first finishes its work, and
 * a thread's own stream is destroyed when the thread ends. */
#include "state.h"

#include <sanitizer/asan_interface.h>

bool double_recycles_streams;
hipStream_t streams;

static hipStream_t recyclable;

static hipStream_t create(void)
{
    hipStream_t stream = recyclable ? recyclable : zeroed(sizeof *stream);
    recyclable = NULL;
    ASAN_UNPOISON_MEMORY_REGION(stream, sizeof *stream);
    *stream = (struct ihipStream_t){
        .next = streams, .device = current_device, .mode = hipStreamCaptureModeGlobal};
    return streams = stream;
}

static void destroy(void *object)
{
    ENTER;
    hipStream_t stream = object;
    finish_stream(stream);
    hipStream_t *link = &streams;
    while (*link != stream)
        link = &(*link)->next;
    *link = stream->next;
    if (double_recycles_streams && !recyclable) {
        recyclable = stream;
        ASAN_POISON_MEMORY_REGION(stream, sizeof *stream);
    } else {
        free(stream);
    }
}

static hipStream_t own_stream(void)
{
    static pthread_key_t key;
    static bool has_key;
    has_key = has_key || pthread_key_create(&key, destroy) == 0;
    if (!pthread_getspecific(key))
        pthread_setspecific(key, create());
    return pthread_getspecific(key);
}

hipStream_t resolve(hipStream_t handle)
{
    static hipStream_t defaults[DOUBLE_DEVICES];
    if (handle)
        return handle == hipStreamPerThread ? own_stream() : handle;
    if (!defaults[current_device])
        defaults[current_device] = create();
    return defaults[current_device];
}

bool is_live(hipStream_t stream)
{
    hipStream_t found = streams;
    while (found && found != stream)
        found = found->next;
    return found != NULL;
}

hipError_t hipStreamCreateWithFlags(hipStream_t *stream, unsigned flags)
{
    ENTER;
    (void)flags;
    *stream = create();
    return hipSuccess;
}

hipError_t hipStreamCreate(hipStream_t *stream)
{
    return hipStreamCreateWithFlags(stream, hipStreamDefault);
}

hipError_t hipStreamDestroy(hipStream_t stream)
{
    destroy(stream);
    return hipSuccess;
}

hipError_t hipStreamSynchronize(hipStream_t stream)
{
    ENTER;
    if (stream && forbids_wait(resolve(stream)))
        return answer(hipErrorStreamCaptureUnsupported);
    finish_stream(resolve(stream));
    return hipSuccess;
}
