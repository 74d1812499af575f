/* The recording backend. Time is a counter that each launch advances. */
#include "recorder.h"

#include <pthread.h>

enum { MAX_STREAMS = 256, MAX_ALLOCATIONS = 512, MAX_ADOPTED = 16, DEFAULT_SHARED = 48 << 10 };

struct kgen_graph_object {
    int adopted;
    void (*release[MAX_ADOPTED])(void *);
    void *object[MAX_ADOPTED];
};

typedef struct fake_stream {
    long issued, finished;
    long follows[MAX_STREAMS]; /* each stream's work up to this time precedes ours */
    kgen_graph graph;
} fake_stream;

typedef struct moment {
    fake_stream *stream;
    long time;
    int device;
} moment;

typedef struct allocation {
    char *memory;
    size_t bytes;
    moment last_use;
    kgen_graph graph;
} allocation;

const kgen_target kgen_backend_target = KGEN_TARGET_CUDA;
recorder_state recorder;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static fake_stream streams[MAX_STREAMS];
static fake_stream *aliased;
static int stream_count = 1;
static allocation allocations[MAX_ALLOCATIONS];
static long clock_now;
static size_t allowed_shared[DEVICE_COUNT];
static bool faulted;
static _Thread_local int current_device;

static bool enter(void)
{
    pthread_mutex_lock(&lock);
    recorder.calls++;
    return true;
}

static void leave(const bool *entered)
{
    (void)entered;
    pthread_mutex_unlock(&lock);
}

static bool must_fail(void)
{
    return recorder.fail_in > 0 && --recorder.fail_in == 0;
}

#define CALL __attribute__((cleanup(leave), unused)) const bool entered = enter()
#define FALLIBLE_CALL                                                                              \
    CALL;                                                                                          \
    if (must_fail())                                                                               \
    return KGEN_FAIL(KGEN_ERROR_BACKEND, "injected in %s", __func__)

void *__real_calloc(size_t count, size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_calloc(size_t count, size_t size)
{
    return must_fail() ? NULL : __real_calloc(count, size);
}

kgen_stream recorder_alias(kgen_stream stream)
{
    aliased = stream;
    return &aliased;
}

static fake_stream *resolve(kgen_stream stream)
{
    return !stream ? streams : stream == &aliased ? aliased : stream;
}

static allocation *allocation_at(const void *pointer)
{
    for (allocation *at = allocations; at < allocations + MAX_ALLOCATIONS; at++)
        if ((uintptr_t)pointer - (uintptr_t)at->memory < at->bytes)
            return at;
    return NULL;
}

kgen_status kgen_backend_device_count(int *count)
{
    CALL;
    *count = DEVICE_COUNT;
    return recorder.has_no_device ? KGEN_FAIL(KGEN_ERROR_NO_DEVICE, "unplugged") : KGEN_OK;
}

kgen_status kgen_backend_device_get(int *ordinal)
{
    *ordinal = current_device;
    return KGEN_OK;
}

kgen_status kgen_backend_device_set(int ordinal)
{
    current_device = ordinal;
    return KGEN_OK;
}

kgen_status kgen_backend_device_sync(void)
{
    CALL;
    for (int n = 0; n < stream_count; n++)
        streams[n].finished = clock_now;
    return KGEN_OK;
}

kgen_status kgen_backend_device_safe_sync(void)
{
    return kgen_backend_device_sync();
}

kgen_status kgen_backend_device_describe(kgen_device *device)
{
    static const kgen_device models[DEVICE_COUNT] = {
        {{.architecture = "sm_80", .multiprocessors = 1, .warp_size = 32},
         .max_blocks = {3, 2, 2},
         .max_threads_per_axis = UINT64_MAX},
        {{.architecture = "gfx90a", .multiprocessors = 2, .warp_size = 64},
         .max_blocks = {7, 3, 5},
         .max_threads_per_axis = 511},
        {{.architecture = "sm_90", .multiprocessors = 132, .warp_size = 32},
         .max_blocks = {INT32_MAX, 65535, 65535},
         .max_threads_per_axis = UINT64_MAX},
        {{.architecture = "gfx90a", .multiprocessors = 104, .warp_size = 64},
         .max_blocks = {INT32_MAX, INT32_MAX, INT32_MAX},
         .max_threads_per_axis = UINT32_MAX}};
    FALLIBLE_CALL;
    const kgen_device *model = &models[device->ordinal];
    device->info = model->info;
    device->info.max_shared_bytes = MAX_SHARED;
    device->info.max_threads_per_multiprocessor = 4096;
    memcpy(device->max_blocks, model->max_blocks, sizeof model->max_blocks);
    device->max_threads_per_axis = model->max_threads_per_axis;
    device->default_shared_bytes = DEFAULT_SHARED;
    device->reaches_host_memory = device->ordinal == HIP_DEVICE;
    return KGEN_OK;
}

kgen_status kgen_backend_allocate(kgen_memory kind, void **pointer, size_t bytes)
{
    FALLIBLE_CALL;
    allocation *vacant = allocations;
    while (vacant->memory)
        if (++vacant == allocations + MAX_ALLOCATIONS)
            return kgen_out_of_host_memory(bytes);
    *pointer = memset(malloc(bytes), 0xa5, bytes);
    *vacant = (allocation){.memory = *pointer, .bytes = bytes};
    vacant->last_use.device = kind == KGEN_MEMORY_PINNED ? -1 : current_device;
    recorder.live_allocations++;
    return KGEN_OK;
}

kgen_status kgen_backend_free(kgen_memory kind, void *pointer)
{
    CALL;
    allocation *found = allocation_at(pointer);
    CHECK_EQUAL(found->last_use.device < 0, kind == KGEN_MEMORY_PINNED);
    *found = (allocation){0};
    recorder.live_allocations--;
    free(pointer);
    return KGEN_OK;
}

void *kgen_backend_device_address(const void *pointer)
{
    CALL;
    return allocation_at(pointer) ? (void *)pointer : NULL;
}

bool kgen_backend_find_allocation(uintptr_t address, kgen_allocation *found)
{
    CALL;
    for (const kgen_allocation *at = recorder.address_space; at && at->bytes; at++) {
        if (address - at->begin < at->bytes) {
            *found = *at;
            return true;
        }
    }
    return false;
}

bool kgen_backend_is_host_memory(const kgen_device *device, uintptr_t address)
{
    (void)device;
    CALL;
    return address >= HOST_BEGIN && address < HOST_END;
}

kgen_status kgen_backend_symbol_address(const kgen_symbol *symbol, void **address)
{
    *address = (void *)symbol->address;
    return KGEN_OK;
}

kgen_status kgen_backend_copy(kgen_stream stream, void *dst, const void *src, size_t bytes)
{
    (void)stream;
    memcpy(dst, src, bytes);
    return KGEN_OK;
}

kgen_status kgen_backend_memset(kgen_stream stream, void *dst, int byte, size_t bytes)
{
    (void)stream;
    FALLIBLE_CALL;
    memset(dst, byte, bytes);
    return KGEN_OK;
}

kgen_status kgen_backend_zero_now(void *dst, size_t bytes)
{
    return kgen_backend_memset(NULL, dst, 0, bytes);
}

kgen_status kgen_backend_stream_create(kgen_stream *stream)
{
    CALL;
    *stream = &streams[stream_count++];
    return stream_count < MAX_STREAMS ? KGEN_OK : kgen_out_of_host_memory(sizeof *streams);
}

kgen_status kgen_backend_stream_destroy(kgen_stream stream)
{
    (void)stream;
    return KGEN_OK;
}

kgen_status kgen_backend_stream_sync(kgen_stream stream)
{
    FALLIBLE_CALL;
    CHECK(!resolve(stream)->graph);
    resolve(stream)->finished = clock_now;
    return faulted ? KGEN_FAIL(KGEN_ERROR_BACKEND, "illegal address") : KGEN_OK;
}

bool kgen_backend_stream_id(kgen_stream stream, uint64_t *id)
{
    CALL;
    CHECK(!resolve(stream)->graph);
    *id = (uint64_t)(resolve(stream) - streams);
    return !recorder.has_no_stream_ids;
}

kgen_status kgen_backend_event_create(kgen_event *event, bool timed)
{
    (void)timed;
    FALLIBLE_CALL;
    moment *made = malloc(sizeof *made);
    *made = (moment){streams, 0, current_device};
    *event = made;
    recorder.live_events++;
    return KGEN_OK;
}

kgen_status kgen_backend_event_destroy(kgen_event event)
{
    CALL;
    recorder.live_events--;
    free(event);
    return KGEN_OK;
}

kgen_status kgen_backend_event_record(kgen_stream stream, kgen_event event)
{
    FALLIBLE_CALL;
    moment *at = event;
    CHECK_EQUAL(at->device, current_device);
    CHECK(!resolve(stream)->graph);
    at->stream = resolve(stream);
    at->time = at->stream->issued;
    return KGEN_OK;
}

kgen_status kgen_backend_event_wait(kgen_stream stream, kgen_event event)
{
    FALLIBLE_CALL;
    const moment *at = event;
    CHECK(!resolve(stream)->graph);
    long *follows = &resolve(stream)->follows[at->stream - streams];
    *follows = at->time > *follows ? at->time : *follows;
    return KGEN_OK;
}

kgen_status kgen_backend_event_safe_wait(kgen_stream stream, kgen_event event)
{
    return kgen_backend_event_wait(stream, event);
}

bool kgen_backend_event_done(kgen_event event)
{
    CALL;
    const moment *at = event;
    return at->time <= at->stream->finished;
}

/* Every timed launch takes two milliseconds. */
kgen_status kgen_backend_event_elapsed(kgen_event start, kgen_event stop, float *milliseconds)
{
    FALLIBLE_CALL;
    *milliseconds = ((moment *)start)->time < ((moment *)stop)->time ? 2 : 0;
    return KGEN_OK;
}

kgen_status kgen_backend_capturing(kgen_stream stream, bool *capturing)
{
    FALLIBLE_CALL;
    *capturing = resolve(stream)->graph != NULL;
    return KGEN_OK;
}

kgen_status kgen_backend_graph_begin(kgen_stream stream)
{
    CALL;
    resolve(stream)->graph = __real_calloc(1, sizeof(struct kgen_graph_object));
    return KGEN_OK;
}

kgen_status kgen_backend_graph_end(kgen_stream stream, kgen_graph *graph)
{
    CALL;
    *graph = resolve(stream)->graph;
    resolve(stream)->graph = NULL;
    return KGEN_OK;
}

kgen_status kgen_backend_graph_launch(kgen_stream stream, kgen_graph graph)
{
    (void)stream;
    (void)graph;
    return KGEN_OK;
}

kgen_status kgen_backend_graph_destroy(kgen_graph graph)
{
    CALL;
    for (allocation *at = allocations; at < allocations + MAX_ALLOCATIONS; at++)
        if (at->graph == graph)
            at->graph = NULL;
    for (int n = 0; n < graph->adopted; n++)
        graph->release[n](graph->object[n]);
    free(graph);
    return KGEN_OK;
}

kgen_status kgen_backend_graph_add_destructor(kgen_stream stream, void (*release)(void *),
                                              void *object)
{
    CALL;
    kgen_graph graph = resolve(stream)->graph;
    if (must_fail()) {
        release(object);
        return KGEN_FAIL(KGEN_ERROR_BACKEND, "injected in %s", __func__);
    }
    graph->release[graph->adopted] = release;
    graph->object[graph->adopted++] = object;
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

kgen_status kgen_backend_resources(const kgen_device *device, const kgen_variant *variant,
                                   kgen_resources *resources)
{
    FALLIBLE_CALL;
    *resources = (kgen_resources){
        .registers = 40,
        .max_threads =
            variant->flags & KGEN_VARIANT_UNBOUNDED ? UNBOUNDED_THREADS : variant->max_threads,
        .local_bytes = recorder.stack_frame ? recorder.stack_frame(variant) : 16,
        .static_shared_bytes = STATIC_SHARED,
        .compiled_for = kgen_architectures[kgen_architecture_row(device->info.architecture)]};
    return KGEN_OK;
}

kgen_status kgen_backend_allow_shared(const kgen_variant *variant, size_t dynamic_bytes)
{
    (void)variant;
    FALLIBLE_CALL;
    CHECK(STATIC_SHARED + dynamic_bytes <= MAX_SHARED);
    allowed_shared[current_device] = dynamic_bytes;
    recorder.opt_ins++;
    return KGEN_OK;
}

kgen_status kgen_backend_resident_blocks(const kgen_variant *variant, uint32_t threads,
                                         size_t dynamic_bytes, int *blocks)
{
    (void)variant;
    (void)threads;
    (void)dynamic_bytes;
    FALLIBLE_CALL;
    *blocks = RESIDENT_BLOCKS;
    return KGEN_OK;
}

static void claim_scratch(const kgen_job *job, const kgen_piece *piece, size_t blocks)
{
    fake_stream *stream = resolve(job->stream);
    allocation *scratch = allocation_at(piece->scratch);
    const moment last = scratch->last_use;
    CHECK(scratch->bytes >= KGEN_SCRATCH_HEADER + (1 + blocks) * job->kernel->totals_size);
    CHECK_EQUAL(last.device, current_device);
    CHECK_THAT(!scratch->graph || (scratch->graph == stream->graph && !piece->is_first),
               "scratch is taken from a graph");
    const bool is_finished = !last.stream || last.time <= last.stream->finished;
    CHECK_THAT(is_finished ||
                   (!stream->graph &&
                    (last.stream == stream || last.time <= stream->follows[last.stream - streams])),
               "scratch is shared with a launch that may be running");
    scratch->graph = stream->graph;
    if (!stream->graph)
        scratch->last_use = (moment){stream, clock_now, current_device};
}

/* The header is dirty between pieces, as it might be on a device. */
static void count_indices(const kgen_job *job, const kgen_piece *piece)
{
    static const char zeros[KGEN_SCRATCH_HEADER];
    uint64_t *total = piece->scratch;
    if (piece->is_first)
        CHECK(memcmp(piece->scratch, zeros, sizeof zeros) == 0);
    *total += (uint64_t)piece->count[0] * piece->count[1] * piece->count[2];
    if (!piece->is_last)
        return;
    for (uint32_t n = 0; n < job->kernel->argument_count; n++)
        if (job->kernel->arguments[n].kind == KGEN_ARGUMENT_RESULT &&
            CHECK(allocation_at(kgen_pointer_argument(job, n)) != NULL))
            *(uint64_t *)kgen_pointer_argument(job, n) = *total + n;
    *total = 0;
}

kgen_status kgen_backend_launch(const kgen_job *job, const uint32_t grid[KGEN_MAX_RANK])
{
    FALLIBLE_CALL;
    for (int axis = 0; axis < KGEN_MAX_RANK; axis++) {
        CHECK(grid[axis] >= 1 && grid[axis] <= job->device->max_blocks[axis]);
        CHECK((uint64_t)grid[axis] * job->shape.block[axis] <= job->device->max_threads_per_axis);
    }
    CHECK_EQUAL(job->device->ordinal, current_device);
    CHECK(STATIC_SHARED + job->shared_bytes <= DEFAULT_SHARED ||
          job->shared_bytes <= allowed_shared[current_device]);
    resolve(job->stream)->issued = ++clock_now;
    faulted = recorder.launches_fault;
    recorder.launches++;
    recorder.shape = job->shape;
    recorder.shared_bytes = job->shared_bytes;
    memcpy(recorder.grid, grid, sizeof recorder.grid);
    if (job->kernel->totals_size) {
        claim_scratch(job, job->arguments[0], (size_t)grid[0] * grid[1] * grid[2]);
        if (!resolve(job->stream)->graph)
            count_indices(job, job->arguments[0]);
    }
    if (recorder.on_launch)
        recorder.on_launch(job, grid);
    return KGEN_OK;
}
