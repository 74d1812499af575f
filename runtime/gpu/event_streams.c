/* From HIP 5.7 to 6.1, hipStreamWaitEvent reads the stream that recorded the event, without
 * checking that it still exists. No call says which stream that is, so on those versions this file
 * remembers it for each event that kgen records. The wait cannot simply be left out for every event
 * that has happened: one that is then recorded in a capture still seems to have happened. */
#include "event_streams.h"

#if !defined(GPU_IS_NVIDIA)

#include <pthread.h>
#include <search.h>
#include <stdlib.h>

typedef struct record {
    kgen_event event;
    kgen_stream stream;
} record;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *records; /* a tree, by event */

static bool reads_freed_streams(void)
{
    const int version = kgen_gpu_library_version();
    return version >= 507 && version <= 601;
}

static int compare(const void *left, const void *right)
{
    const uintptr_t a = (uintptr_t)((const record *)left)->event;
    const uintptr_t b = (uintptr_t)((const record *)right)->event;
    return (a > b) - (a < b);
}

static record *find(kgen_event event)
{
    record *const *found = tfind(&(record){.event = event}, &records, compare);
    return found ? *found : NULL;
}

static record *find_or_add(kgen_event event)
{
    record *found = find(event);
    if (found || !(found = malloc(sizeof *found)))
        return found;
    found->event = event;
    if (tsearch(found, &records, compare))
        return found;
    free(found);
    return NULL;
}

kgen_status kgen_gpu_note_record(kgen_event event, kgen_stream stream)
{
    if (!reads_freed_streams())
        return KGEN_OK;
    bool capturing = false;
    KGEN_TRY(kgen_backend_capturing(stream, &capturing));
    pthread_mutex_lock(&lock);
    record *noted = find_or_add(event);
    if (noted)
        noted->stream = capturing ? NULL : stream; /* HIP forgets it when the capture ends */
    pthread_mutex_unlock(&lock);
    return noted ? KGEN_OK : kgen_out_of_host_memory(sizeof *noted);
}

void kgen_gpu_forget_record(kgen_event event)
{
    pthread_mutex_lock(&lock);
    record *noted = find(event);
    if (noted)
        (void)tdelete(noted, &records, compare);
    pthread_mutex_unlock(&lock);
    free(noted);
}

/* These versions check the handle here. That of a thread's own stream says nothing. */
static bool may_be_destroyed(kgen_stream stream)
{
    hipStreamCaptureStatus state = hipStreamCaptureStatusNone;
    if (stream == hipStreamPerThread)
        return true;
    const gpu_error error = hipStreamIsCapturing(stream, &state);
    if (error != hipSuccess)
        kgen_gpu_clear_error(error);
    return error != hipSuccess;
}

bool kgen_gpu_is_orphan(kgen_event event)
{
    pthread_mutex_lock(&lock);
    const record *noted = find(event);
    kgen_stream stream = noted ? noted->stream : NULL;
    pthread_mutex_unlock(&lock);
    return stream && may_be_destroyed(stream) && kgen_backend_event_done(event);
}

#endif
