/* The kgen runtime: memory, streams, events, graphs and devices, for a host program that launches
 * generated kernels. The header is plain C99, and is the same for the cuda, hip and cpu backends.
 *
 *   void *x = NULL;
 *   if (kgen_malloc(&x, bytes) || kgen_copy(NULL, x, host, bytes) ||
 *       scale_launch(NULL, kgen_upto(n), 2.0f, x) || kgen_copy(NULL, host, x, bytes))
 *       fprintf(stderr, "%s\n", kgen_last_error());
 *   kgen_free(x);
 *
 * Here scale_launch is a launcher: the function that kgen generates for the kernel `scale`, and
 * declares in STEM.kgen.h. Its first argument is a stream.
 *
 * There is no init call, and every function is thread-safe. These functions never exit, and print
 * only if KGEN_DEBUG, KGEN_PROFILE or KGEN_TUNE is set in the environment. The manual's page
 * runtime.md has the full rules. */
#ifndef KGEN_H
#define KGEN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <kgen/hide_macros.h>

/* Put this before a function in a header so that kernels can call it. To a GPU compiler it means
 * `__host__ __device__`, and to a host compiler nothing. */
#if defined(__CUDACC__) || defined(__HIP__) || defined(KGEN_PARSE)
#define KGEN_FUNCTION __attribute__((host)) __attribute__((device))
#else
#define KGEN_FUNCTION
#endif

/* Put this before a constant array in a header so that kernels can read it. Only nvcc needs it. */
#if defined(__NVCC__) && defined(__CUDA_ARCH__)
#define KGEN_CONSTANT_TABLE __device__
#else
#define KGEN_CONSTANT_TABLE
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* What launchers and the functions below return. Any value but 0 is a failure, and kgen_last_error
 * describes it. A launch that is refused runs nothing. */
typedef enum kgen_status {
    KGEN_OK = 0,
    KGEN_ERROR_ARGUMENT,      /* a null or invalid argument, or a file from another kgen version */
    KGEN_ERROR_RANGE,         /* an index that the function's index type cannot hold */
    KGEN_ERROR_SHAPE,         /* a block or grid that the kernel or the device does not allow */
    KGEN_ERROR_SHARED_MEMORY, /* more shared memory than the device has */
    KGEN_ERROR_OUT_OF_MEMORY, /* on the device or on the host */
    KGEN_ERROR_NO_DEVICE,     /* no GPU, or no working driver */
    KGEN_ERROR_DIVERGENT,     /* cpu backend: threads that would wait or poll for ever */
    KGEN_ERROR_BACKEND,       /* any other failure of CUDA or HIP, such as a kernel's fault */
    KGEN_ERROR_RACE           /* two calls of a kernel would touch one element, and one stores it */
} kgen_status;

/* The message of the calling thread's latest failure, or "" if there has been none. The thread's
 * next failure overwrites it. A call that succeeds does not clear it. */
const char *kgen_last_error(void);

/* Ranges and grids */

/* The indices from `begin` up to, but not including, `end`. The launcher of a `kernel` takes one
 * range for each index. If end <= begin, the range is empty. */
typedef struct kgen_range {
    int64_t begin, end;
} kgen_range;

typedef struct kgen_dim3 {
    int64_t x, y, z;
} kgen_dim3;

/* What the launcher of a `team` takes. Build one with kgen_blocks. If `threads` or `shared_bytes`
 * is 0, the pragma's value is used. */
typedef struct kgen_grid {
    kgen_dim3 blocks, threads;
    size_t shared_bytes;
} kgen_grid;

/* A thread's place in its launch. A marked function gets it by having a parameter of this type.
 * With `lanes(n)`, n adjacent threads work together as one member; otherwise a member is one
 * thread. */
typedef struct kgen_team {
    int lane, lanes;                  /* this thread in its member; threads per member */
    int rank, size;                   /* this member in its block; members per block */
    int64_t league_rank, league_size; /* this block in the launch; blocks in the launch */
    int64_t global_rank;              /* league_rank * size + rank */
} kgen_team;

/* The indices begin, begin + 1, ..., end - 1. */
static inline kgen_range kgen_span(int64_t begin, int64_t end)
{
    kgen_range range = {begin, end};
    return range;
}

/* The indices 0, 1, ..., end - 1. */
static inline kgen_range kgen_upto(int64_t end)
{
    return kgen_span(0, end);
}

/* A grid of x * y * z blocks, with the pragma's block size and shared memory. */
static inline kgen_grid kgen_blocks(int64_t x, int64_t y, int64_t z)
{
    kgen_grid grid = {{x, y, z}, {0, 0, 0}, 0};
    return grid;
}

/* The same grid with x * y * z threads in each block. For example:
 *
 *   kgen_threads(kgen_blocks(100, 1, 1), 128, 1, 1) */
static inline kgen_grid kgen_threads(kgen_grid grid, int64_t x, int64_t y, int64_t z)
{
    kgen_dim3 threads = {x, y, z};
    grid.threads = threads;
    return grid;
}

/* The same grid with `bytes` of dynamic shared memory for each block. */
static inline kgen_grid kgen_shared(kgen_grid grid, size_t bytes)
{
    grid.shared_bytes = bytes;
    return grid;
}

/* Streams and events. Work in one stream runs in order, and the host need not wait for it. An event
 * marks a point in a stream. Streams and events from CUDA's or HIP's own API work here too. */

typedef void *kgen_stream; /* a cudaStream_t or hipStream_t; NULL is the legacy default stream */
typedef void *kgen_event;  /* a cudaEvent_t or hipEvent_t */

/* The new stream synchronises with the default stream. */
kgen_status kgen_stream_create(kgen_stream *stream);
kgen_status kgen_stream_destroy(kgen_stream stream);
/* The host waits until all work in the stream has finished. */
kgen_status kgen_sync(kgen_stream stream);

kgen_status kgen_event_create(kgen_event *event);
/* The event happens when the work that is now in the stream has finished. */
kgen_status kgen_event_record(kgen_stream stream, kgen_event event);
/* Later work on `stream` waits for the event; the host does not. */
kgen_status kgen_event_wait(kgen_stream stream, kgen_event event);
/* The host waits for both events, and gets the time from `start` to `stop`. */
kgen_status kgen_event_elapsed(kgen_event start, kgen_event stop, float *milliseconds);
kgen_status kgen_event_destroy(kgen_event event);

/* Memory */

/* Device memory, aligned to 256 bytes. Asking for 0 bytes gives NULL. */
kgen_status kgen_malloc(void **pointer, size_t bytes);
/* Managed memory, which host code and kernels use through the same pointer. After a launch that
 * uses it, call kgen_sync before host code touches it. */
kgen_status kgen_malloc_managed(void **pointer, size_t bytes);
/* Frees memory from kgen_malloc or kgen_malloc_managed. NULL is allowed. */
kgen_status kgen_free(void *pointer);
/* Pinned (page-locked) host memory, which kernels can also access. Free it with kgen_free_host. */
kgen_status kgen_malloc_host(void **pointer, size_t bytes);
kgen_status kgen_free_host(void *pointer);
/* Copies in any direction, in stream order. If either side is ordinary host memory, such as the
 * stack or malloc's, the call waits for the stream, and the copy has finished when it returns. */
kgen_status kgen_copy(kgen_stream stream, void *dst, const void *src, size_t bytes);
/* Fills device, managed or pinned memory with one byte, in stream order. */
kgen_status kgen_memset(kgen_stream stream, void *dst, int byte, size_t bytes);

/* Graphs record a stream's work once, so that it can be replayed at a lower cost:
 *
 *   kgen_graph_begin(stream);
 *   step_launch(stream, kgen_upto(n), x);     (recorded with its arguments, and not run)
 *   kgen_graph_end(stream, &graph);
 *   kgen_graph_launch(stream, graph);         (as often as needed, on any stream)
 *
 * The default stream cannot capture. While a stream captures, calls that would have to wait for it
 * are refused: kgen_sync, and any copy or result in ordinary host memory. */

typedef struct kgen_graph_object *kgen_graph;

kgen_status kgen_graph_begin(kgen_stream stream);
kgen_status kgen_graph_end(kgen_stream stream, kgen_graph *graph);
kgen_status kgen_graph_launch(kgen_stream stream, kgen_graph graph);
kgen_status kgen_graph_destroy(kgen_graph graph);

/* Devices and kernels */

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

/* The resources of NAME_kgen, the wrapper (the generated __global__ function) that can serve every
 * launch of a kernel. The figures are for its largest block, on the current device. */
typedef struct kgen_kernel_info {
    const char *name;
    int max_threads;     /* the first argument of __launch_bounds__; 0 if there is none */
    int min_blocks;      /* its second argument on this device (waves on AMD); 0 if none */
    int registers;       /* per thread */
    size_t local_bytes;  /* per thread: spills and stack */
    size_t shared_bytes; /* per block: static, plus the pragma's dynamic */
    int blocks_per_multiprocessor;
    double occupancy; /* resident threads divided by the most possible: 0 to 1 */
} kgen_kernel_info;

typedef struct kgen_kernel kgen_kernel; /* NAME_kgen_info, from a generated header */

/* With no usable device, *count is 0 and the status is KGEN_ERROR_NO_DEVICE. */
kgen_status kgen_device_count(int *count);
/* Each host thread has its own current device, which it shares with CUDA's or HIP's API. */
kgen_status kgen_device_set(int device);
kgen_status kgen_device_get(int *device);
/* The host waits for every stream of the current device. */
kgen_status kgen_device_sync(void);

/* Call the two functions below instead of these. `size` is that of the caller's struct: later
 * versions add members only at the end, and the runtime fills only as much as the caller has. */
kgen_status kgen_device_query_sized(kgen_device_info *info, size_t size);
kgen_status kgen_kernel_query_sized(const kgen_kernel *kernel, kgen_kernel_info *info, size_t size);

/* Describes the calling thread's current device. */
static inline kgen_status kgen_device_query(kgen_device_info *info)
{
    return kgen_device_query_sized(info, sizeof *info);
}

/* Describes a kernel, as in kgen_kernel_query(&saxpy_kgen_info, &info). */
static inline kgen_status kgen_kernel_query(const kgen_kernel *kernel, kgen_kernel_info *info)
{
    return kgen_kernel_query_sized(kernel, info, sizeof *info);
}

#ifdef __cplusplus
}

/* As with cudaMalloc, C++ can pass a pointer of any type without a cast. The extern "C++" is for
 * files that include this header inside extern "C". */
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
