/* The kgen runtime: what a host program needs to launch generated kernels.
 *
 * Plain C99, the same for every backend. There is no init call, every function is thread-safe,
 * and none exits or prints unless an environment variable asks for it. */
#ifndef KGEN_H
#define KGEN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <kgen/hide_macros.h>

/* Marks a helper in a header as callable from kernels; nothing to a host compiler. */
#if defined(__CUDACC__) || defined(__HIP__) || defined(KGEN_PARSE)
#define KGEN_FUNCTION __attribute__((host)) __attribute__((device))
#else
#define KGEN_FUNCTION
#endif

/* The same for a constant table. Clang gives the device its own copy by itself. */
#if defined(__NVCC__) && defined(__CUDA_ARCH__)
#define KGEN_CONSTANT_TABLE __device__
#else
#define KGEN_CONSTANT_TABLE
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum kgen_status {
    KGEN_OK = 0,
    KGEN_ERROR_ARGUMENT,      /* a null or invalid argument, or a stale generated file */
    KGEN_ERROR_RANGE,         /* an index that the function's index type cannot hold */
    KGEN_ERROR_SHAPE,         /* a block or grid that the kernel or the device does not allow */
    KGEN_ERROR_SHARED_MEMORY, /* more shared memory than the device has */
    KGEN_ERROR_OUT_OF_MEMORY,
    KGEN_ERROR_NO_DEVICE,
    KGEN_ERROR_DIVERGENT, /* threads that can never meet at a barrier (cpu backend) */
    KGEN_ERROR_BACKEND,   /* any other failure of the vendor's library */
    KGEN_ERROR_RACE       /* two calls of a kernel would touch one element, and one would store */
} kgen_status;

/* The full message of the calling thread's latest failure; "" before the first. */
const char *kgen_last_error(void);

/* Ranges and grids */

typedef struct kgen_range {
    int64_t begin, end;
} kgen_range;

typedef struct kgen_dim3 {
    int64_t x, y, z;
} kgen_dim3;

/* Threads and shared_bytes of 0 mean the pragma's. */
typedef struct kgen_grid {
    kgen_dim3 blocks, threads;
    size_t shared_bytes;
} kgen_grid;

/* A thread's place in its launch. A member is `lanes` adjacent threads that act as one. */
typedef struct kgen_team {
    int lane, lanes;                  /* this thread within its member */
    int rank, size;                   /* this member within its block */
    int64_t league_rank, league_size; /* this block within the whole launch */
    int64_t global_rank;              /* league_rank * size + rank */
} kgen_team;

static inline kgen_range kgen_span(int64_t begin, int64_t end)
{
    kgen_range range = {begin, end};
    return range;
}

static inline kgen_range kgen_upto(int64_t end)
{
    return kgen_span(0, end);
}

static inline kgen_grid kgen_blocks(int64_t x, int64_t y, int64_t z)
{
    kgen_grid grid = {{x, y, z}, {0, 0, 0}, 0};
    return grid;
}

static inline kgen_grid kgen_threads(kgen_grid grid, int64_t x, int64_t y, int64_t z)
{
    kgen_dim3 threads = {x, y, z};
    grid.threads = threads;
    return grid;
}

static inline kgen_grid kgen_shared(kgen_grid grid, size_t bytes)
{
    grid.shared_bytes = bytes;
    return grid;
}

/* Streams and events */

typedef void *kgen_stream; /* a cudaStream_t or hipStream_t; NULL is the legacy default */
typedef void *kgen_event;  /* a cudaEvent_t or hipEvent_t */

kgen_status kgen_stream_create(kgen_stream *stream);
kgen_status kgen_stream_destroy(kgen_stream stream);
kgen_status kgen_sync(kgen_stream stream);

kgen_status kgen_event_create(kgen_event *event);
kgen_status kgen_event_record(kgen_stream stream, kgen_event event);
/* Later work on `stream` waits for the event; the host does not. */
kgen_status kgen_event_wait(kgen_stream stream, kgen_event event);
/* Waits for both events. */
kgen_status kgen_event_elapsed(kgen_event start, kgen_event stop, float *milliseconds);
kgen_status kgen_event_destroy(kgen_event event);

/* Memory */

kgen_status kgen_malloc(void **pointer, size_t bytes);
/* Memory that host code and kernels both use. The host waits for kernels before it touches it. */
kgen_status kgen_malloc_managed(void **pointer, size_t bytes);
/* For either of the two above. */
kgen_status kgen_free(void *pointer);
/* Pinned host memory, which kernels can reach too. */
kgen_status kgen_malloc_host(void **pointer, size_t bytes);
kgen_status kgen_free_host(void *pointer);
/* In stream order. A copy that involves ordinary host memory is done with it on return. */
kgen_status kgen_copy(kgen_stream stream, void *dst, const void *src, size_t bytes);
kgen_status kgen_memset(kgen_stream stream, void *dst, int byte, size_t bytes);

/* Graphs: record a stream's work once, replay it cheaply */

typedef struct kgen_graph_object *kgen_graph;

kgen_status kgen_graph_begin(kgen_stream stream);
kgen_status kgen_graph_end(kgen_stream stream, kgen_graph *graph);
kgen_status kgen_graph_launch(kgen_stream stream, kgen_graph graph);
kgen_status kgen_graph_destroy(kgen_graph graph);

/* Devices and kernels. The result structs only grow at the end, and the runtime fills as much
 * of one as the caller was compiled with. */

typedef struct kgen_device_info {
    char backend[8]; /* "cuda", "hip" or "cpu" */
    char name[256];
    char architecture[32]; /* "sm_90", "gfx90a", "cpu" */
    int multiprocessors;
    int warp_size;
    int max_threads_per_block;
    int max_threads_per_multiprocessor;
    size_t max_shared_bytes; /* per block, static and dynamic together */
    size_t memory_bytes;
} kgen_device_info;

/* Of the wrapper NAME_kgen, at its largest block, on the current device. */
typedef struct kgen_kernel_info {
    const char *name;
    int max_threads; /* the first launch bound; 0 if unbounded */
    int min_blocks;  /* the second, as compiled for this device (waves on AMD); 0 if none */
    int registers;
    size_t local_bytes;  /* per thread: spills and stack */
    size_t shared_bytes; /* per block: static, plus the pragma's dynamic */
    int blocks_per_multiprocessor;
    double occupancy; /* resident threads over the most possible, 0 to 1 */
} kgen_kernel_info;

typedef struct kgen_kernel kgen_kernel; /* NAME_kgen_info, from a generated header */

kgen_status kgen_device_count(int *count);
kgen_status kgen_device_set(int device);
kgen_status kgen_device_get(int *device);
kgen_status kgen_device_sync(void);
kgen_status kgen_device_query_sized(kgen_device_info *info, size_t size);
kgen_status kgen_kernel_query_sized(const kgen_kernel *kernel, kgen_kernel_info *info, size_t size);

/* Describes the calling thread's current device. */
static inline kgen_status kgen_device_query(kgen_device_info *info)
{
    return kgen_device_query_sized(info, sizeof *info);
}

static inline kgen_status kgen_kernel_query(const kgen_kernel *kernel, kgen_kernel_info *info)
{
    return kgen_kernel_query_sized(kernel, info, sizeof *info);
}

#ifdef __cplusplus
}

/* As with cudaMalloc, C++ needs no cast. A generated source may include this within extern "C". */
extern "C++" {
template <class T> kgen_status kgen_malloc(T **pointer, size_t bytes)
{
    void *memory = NULL;
    const kgen_status status = kgen_malloc(pointer ? &memory : NULL, bytes);
    if (pointer)
        *pointer = static_cast<T *>(memory);
    return status;
}

template <class T> kgen_status kgen_malloc_managed(T **pointer, size_t bytes)
{
    void *memory = NULL;
    const kgen_status status = kgen_malloc_managed(pointer ? &memory : NULL, bytes);
    if (pointer)
        *pointer = static_cast<T *>(memory);
    return status;
}

template <class T> kgen_status kgen_malloc_host(T **pointer, size_t bytes)
{
    void *memory = NULL;
    const kgen_status status = kgen_malloc_host(pointer ? &memory : NULL, bytes);
    if (pointer)
        *pointer = static_cast<T *>(memory);
    return status;
}
}
#endif

#include <kgen/restore_macros.h>

#endif
