/* The pool of scratch buffers: device memory for the partial results of reductions and scans.
 * Buffers are reused and not freed, because freeing waits for the whole device.
 *
 * A buffer must not be reused while an earlier launch may still be running in it. So each is in one
 * of four states:
 *
 *   in use     by a launch call in progress, or by a graph; it is on no list
 *   cached     for the stream that last used it, whose order makes reuse safe
 *   idle       for any stream, once the event that was recorded after its last use has happened
 *   returned   by a graph that was destroyed; it moves to the idle list at the next search
 *
 * The cached list exists because recording an event would be a large part of a small reduction's
 * time. It has a limit, because kgen is not told when the vendor's API destroys a stream. */
#include "scratch.h"

#include "backend.h"
#include "fork.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum {
    SMALLEST_BUFFER = 16 << 10,
    MAX_CACHED = 32,
    MAX_BUSY = 32 /* with this many suitable buffers in use, a launch waits for one */
};

struct kgen_scratch {
    kgen_scratch *next;
    const kgen_device *device;
    void *memory, *staging;
    size_t bytes, staging_bytes;
    kgen_event last_use;
    bool is_busy; /* last_use was recorded, and has not been seen to happen */
    bool has_stream_id;
    uint64_t stream_id;
    /* Who recorded last_use. Only a hint: handles are recycled, and threads share some. */
    kgen_stream last_stream;
    pthread_t last_thread;
};

KGEN_DEFINE_LOCK(lock);
static kgen_scratch *cached, *idle;
static int cached_count;
static _Atomic(kgen_scratch *) returned;

static void push(kgen_scratch **list, kgen_scratch *scratch)
{
    scratch->next = *list;
    *list = scratch;
}

static kgen_scratch *unlink_at(kgen_scratch **link)
{
    kgen_scratch *scratch = *link;
    *link = scratch->next;
    return scratch;
}

/* Runs on the vendor's thread, which must not wait for our lock. */
static void return_from_graph(void *object)
{
    kgen_scratch *scratch = object;
    scratch->next = atomic_load(&returned);
    while (!atomic_compare_exchange_weak(&returned, &scratch->next, scratch))
        continue;
}

void kgen_scratch_discard(kgen_scratch *scratch)
{
    const int mode = kgen_backend_relax_capture();
    if (scratch->memory)
        (void)kgen_backend_free(KGEN_MEMORY_DEVICE, scratch->memory);
    if (scratch->staging)
        (void)kgen_backend_free(KGEN_MEMORY_PINNED, scratch->staging);
    if (scratch->last_use)
        (void)kgen_backend_event_destroy(scratch->last_use);
    kgen_backend_restore_capture(mode);
    free(scratch);
}

static kgen_status allocate_parts(kgen_scratch *scratch)
{
    KGEN_TRY(kgen_backend_allocate(KGEN_MEMORY_DEVICE, &scratch->memory, scratch->bytes));
    KGEN_TRY(kgen_backend_zero_now(scratch->memory, KGEN_SCRATCH_HEADER));
    return kgen_backend_event_create(&scratch->last_use, false);
}

static kgen_status create(const kgen_device *device, size_t bytes, kgen_scratch **created)
{
    kgen_scratch *scratch = calloc(1, sizeof *scratch);
    if (!scratch)
        return kgen_out_of_host_memory(sizeof *scratch);
    scratch->device = device;
    scratch->bytes = SMALLEST_BUFFER;
    while (scratch->bytes < bytes)
        scratch->bytes *= 2;
    const kgen_status status = allocate_parts(scratch);
    if (status != KGEN_OK) {
        kgen_scratch_discard(scratch);
        return status;
    }
    *created = scratch;
    return KGEN_OK;
}

static kgen_status make_idle(kgen_scratch *scratch, kgen_stream stream)
{
    const kgen_status status = kgen_backend_event_record(stream, scratch->last_use);
    if (status != KGEN_OK) {
        kgen_scratch_discard(scratch);
        return status;
    }
    scratch->is_busy = true;
    scratch->last_stream = stream;
    scratch->last_thread = pthread_self();
    pthread_mutex_lock(&lock);
    push(&idle, scratch);
    pthread_mutex_unlock(&lock);
    return KGEN_OK;
}

/* On any device, if `device` is NULL. */
static kgen_scratch *take_cached(const kgen_device *device, uint64_t stream_id)
{
    kgen_scratch *found = NULL;
    pthread_mutex_lock(&lock);
    for (kgen_scratch **link = &cached; *link; link = &(*link)->next) {
        if ((*link)->stream_id == stream_id && (!device || (*link)->device == device)) {
            found = unlink_at(link);
            cached_count--;
            break;
        }
    }
    pthread_mutex_unlock(&lock);
    return found;
}

/* Returns the link to an idle buffer for the job, or NULL. Unless the stream is capturing, the
 * buffer may still be busy. Waiting for the same stream's work costs nothing, and waiting for
 * another stream's limits the pool's size. */
static kgen_scratch **find_idle(const kgen_job *job, size_t bytes, bool capturing)
{
    kgen_scratch **oldest_busy = NULL;
    int busy = 0;
    for (kgen_scratch **link = &idle; *link; link = &(*link)->next) {
        kgen_scratch *scratch = *link;
        if (scratch->device != job->device || scratch->bytes < bytes)
            continue;
        if (scratch->is_busy && !capturing && scratch->last_stream == job->stream &&
            pthread_equal(scratch->last_thread, pthread_self()))
            return link;
        scratch->is_busy = scratch->is_busy && !kgen_backend_event_done(scratch->last_use);
        if (!scratch->is_busy)
            return link;
        oldest_busy = link;
        busy++;
    }
    return busy >= MAX_BUSY && !capturing ? oldest_busy : NULL;
}

/* `stream_id` is NULL if the job's stream has none. */
static kgen_status take_idle(const kgen_job *job, size_t bytes, bool capturing,
                             const uint64_t *stream_id, kgen_scratch **scratch)
{
    pthread_mutex_lock(&lock);
    for (kgen_scratch *freed = atomic_exchange(&returned, NULL); freed;)
        push(&idle, unlink_at(&freed));
    kgen_scratch **link = find_idle(job, bytes, capturing);
    *scratch = link ? unlink_at(link) : NULL;
    pthread_mutex_unlock(&lock);

    if (!*scratch)
        return kgen_prefixed("scratch memory for the reduction",
                             create(job->device, bytes, scratch));
    if (!(*scratch)->is_busy ||
        (stream_id && (*scratch)->has_stream_id && (*scratch)->stream_id == *stream_id))
        return KGEN_OK;
    const kgen_status status = kgen_backend_event_safe_wait(job->stream, (*scratch)->last_use);
    if (status != KGEN_OK)
        kgen_scratch_discard(*scratch);
    return status;
}

kgen_status kgen_scratch_acquire(const kgen_job *job, size_t bytes, bool capturing,
                                 kgen_scratch **scratch)
{
    uint64_t stream_id = 0;
    const bool has_stream_id = !capturing && kgen_backend_stream_id(job->stream, &stream_id);
    if (has_stream_id && (*scratch = take_cached(job->device, stream_id))) {
        if ((*scratch)->bytes >= bytes)
            return KGEN_OK;
        KGEN_TRY(make_idle(*scratch, job->stream));
    }
    const int mode = kgen_backend_relax_capture();
    const kgen_status status =
        take_idle(job, bytes, capturing, has_stream_id ? &stream_id : NULL, scratch);
    kgen_backend_restore_capture(mode);
    KGEN_TRY(status);
    (*scratch)->has_stream_id = has_stream_id;
    (*scratch)->stream_id = stream_id;
    return capturing ? kgen_backend_graph_add_destructor(job->stream, return_from_graph, *scratch)
                     : KGEN_OK;
}

void *kgen_scratch_memory(const kgen_scratch *scratch)
{
    return scratch->memory;
}

static kgen_status grow_staging(kgen_scratch *scratch, size_t bytes)
{
    void *old = scratch->staging;
    void *grown = NULL;
    KGEN_TRY(kgen_backend_allocate(KGEN_MEMORY_PINNED, &grown, bytes));
    scratch->staging = grown;
    scratch->staging_bytes = bytes;
    return old ? kgen_backend_free(KGEN_MEMORY_PINNED, old) : KGEN_OK;
}

kgen_status kgen_scratch_staging(kgen_scratch *scratch, size_t bytes, void **staging)
{
    enum { PAGE = 4096 };
    if (scratch->staging_bytes < bytes) {
        const int mode = kgen_backend_relax_capture();
        const kgen_status status = grow_staging(scratch, kgen_divide_up(bytes, PAGE) * PAGE);
        kgen_backend_restore_capture(mode);
        KGEN_TRY(kgen_prefixed("pinned memory for the results", status));
    }
    *staging = scratch->staging;
    return KGEN_OK;
}

kgen_status kgen_scratch_release(kgen_scratch *scratch, kgen_stream stream)
{
    pthread_mutex_lock(&lock);
    const bool keep = scratch->has_stream_id && cached_count < MAX_CACHED;
    if (keep) {
        push(&cached, scratch);
        cached_count++;
    }
    pthread_mutex_unlock(&lock);
    return keep ? KGEN_OK : make_idle(scratch, stream);
}

kgen_status kgen_scratch_leave_stream(kgen_stream stream)
{
    uint64_t stream_id = 0;
    if (!kgen_backend_stream_id(stream, &stream_id))
        return KGEN_OK;
    for (kgen_scratch *scratch = NULL; (scratch = take_cached(NULL, stream_id));)
        KGEN_TRY(make_idle(scratch, stream));
    return KGEN_OK;
}
