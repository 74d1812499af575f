/* The functions that a backend provides to the core. runtime/gpu implements them for CUDA and HIP,
 * runtime/cpu for the host, and tests/runtime/core/recorder.c for the tests. A library has exactly
 * one backend, so these are direct calls.
 *
 * Before it calls, the core has found a device and checked the arguments for NULL. A function that
 * fails sets the thread's message, and clears the error in the vendor's library. */
#ifndef KGEN_CORE_BACKEND_H
#define KGEN_CORE_BACKEND_H

#include "error.h"
#include "job.h"

#include <kgen/architectures.h>

#pragma GCC visibility push(hidden)

extern const kgen_target kgen_backend_target;

/* Devices */

/* At least 1, or KGEN_ERROR_NO_DEVICE. */
kgen_status kgen_backend_device_count(int *count);
kgen_status kgen_backend_device_get(int *ordinal);
kgen_status kgen_backend_device_set(int ordinal);
kgen_status kgen_backend_device_sync(void);
/* The same wait, for the runtime's own use. If the backend can, it avoids invalidating captures. */
kgen_status kgen_backend_device_safe_sync(void);
/* Fills in the info, the limits and reaches_host_memory of device->ordinal. */
kgen_status kgen_backend_device_describe(kgen_device *device);

/* Memory */

typedef enum kgen_memory {
    KGEN_MEMORY_DEVICE,
    KGEN_MEMORY_PINNED,
    KGEN_MEMORY_MANAGED /* freed as KGEN_MEMORY_DEVICE */
} kgen_memory;

kgen_status kgen_backend_allocate(kgen_memory kind, void **pointer, size_t bytes);
/* Waits for work that may still use the memory. */
kgen_status kgen_backend_free(kgen_memory kind, void *pointer);
/* The address at which kernels access this memory; NULL for ordinary host memory. */
void *kgen_backend_device_address(const void *pointer);
kgen_status kgen_backend_symbol_address(const kgen_symbol *symbol, void **address);
kgen_status kgen_backend_copy(kgen_stream stream, void *dst, const void *src, size_t bytes);
kgen_status kgen_backend_memset(kgen_stream stream, void *dst, int byte, size_t bytes);
/* Has finished when it returns. It waits for none of the user's streams, and is never captured. */
kgen_status kgen_backend_zero_now(void *dst, size_t bytes);

/* Addresses, for the bounds check. These ask about any number, valid as a pointer or not. */

typedef struct kgen_allocation {
    uintptr_t begin;
    size_t bytes;
    bool may_continue; /* it may be only a part of an array, as a mapping or a registration may */
} kgen_allocation;

bool kgen_backend_find_allocation(uintptr_t address, kgen_allocation *found);
/* Whether the program may have ordinary memory at an address that is in no allocation. */
bool kgen_backend_is_host_memory(const kgen_device *device, uintptr_t address);

/* Streams and events */

kgen_status kgen_backend_stream_create(kgen_stream *stream);
kgen_status kgen_backend_stream_destroy(kgen_stream stream);
kgen_status kgen_backend_stream_sync(kgen_stream stream);
/* Gives an id that is never reused for unrelated work: all work submitted under one id runs in
 * order. Returns false if the backend has no such ids. The stream must not be capturing. */
bool kgen_backend_stream_id(kgen_stream stream, uint64_t *id);

kgen_status kgen_backend_event_create(kgen_event *event, bool timed);
kgen_status kgen_backend_event_destroy(kgen_event event);
kgen_status kgen_backend_event_record(kgen_stream stream, kgen_event event);
kgen_status kgen_backend_event_wait(kgen_stream stream, kgen_event event);
/* The next three are safe even if the stream that recorded the event has since been destroyed, or
 * has begun a capture. This one is like kgen_backend_event_wait, but the host may wait too. */
kgen_status kgen_backend_event_safe_wait(kgen_stream stream, kgen_event event);
bool kgen_backend_event_done(kgen_event event);
/* Waits for both. */
kgen_status kgen_backend_event_elapsed(kgen_event start, kgen_event stop, float *milliseconds);

/* Graphs */

kgen_status kgen_backend_capturing(kgen_stream stream, bool *capturing);
kgen_status kgen_backend_graph_begin(kgen_stream stream);
kgen_status kgen_backend_graph_end(kgen_stream stream, kgen_graph *graph);
kgen_status kgen_backend_graph_launch(kgen_stream stream, kgen_graph graph);
kgen_status kgen_backend_graph_destroy(kgen_graph graph);
/* Calls release(object) once, from any thread, after the graph that `stream` is capturing has run
 * for the last time, or never if that cannot be known. If this fails, the object is released too.
 * `release` may neither block nor call the backend. */
kgen_status kgen_backend_graph_add_destructor(kgen_stream stream, void (*release)(void *),
                                              void *object);
/* Between these two calls, the thread may allocate and wait for events without invalidating any
 * capture. The first returns the mode to pass to the second. */
int kgen_backend_relax_capture(void);
void kgen_backend_restore_capture(int mode);

/* Kernels, on the current device */

typedef struct kgen_resources {
    int registers;
    uint32_t max_threads; /* in a block, as its bounds and registers allow */
    size_t local_bytes, static_shared_bytes;
    kgen_architecture compiled_for;
} kgen_resources;

kgen_status kgen_backend_resources(const kgen_device *device, const kgen_variant *variant,
                                   kgen_resources *resources);
kgen_status kgen_backend_allow_shared(const kgen_variant *variant, size_t dynamic_bytes);
/* How many blocks one multiprocessor holds at once. */
kgen_status kgen_backend_resident_blocks(const kgen_variant *variant, uint32_t threads,
                                         size_t dynamic_bytes, int *blocks);
kgen_status kgen_backend_launch(const kgen_job *job, const uint32_t grid[KGEN_MAX_RANK]);

#pragma GCC visibility pop

#endif
