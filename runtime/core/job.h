/* A validated request on its way to the device.
 *
 *   launch.c   checks the request and builds the job
 *   choose.c   picks its variant, with footprints.c to compare arrays and block_fit.c to fit a
 * block instrumentation.c    wraps the run in what the environment asks for, and may change the
 * shape first run.c      launches the pieces that split.c cuts, with results.c and scratch.c to
 * reduce */
#ifndef KGEN_CORE_JOB_H
#define KGEN_CORE_JOB_H

#include "device.h"

#pragma GCC visibility push(hidden)

/* The vendor's call empties the caches, so a launch pays for each line of code that it touches.
 * This keeps what a plain launch does not need out of the functions that it runs. */
#define KGEN_NOINLINE __attribute__((noinline))

/* A kernel's range by hardware axis. Past the rank the extent is 1; an empty box has only 0s. Its z
 * may stand for several indices: see fold.h. */
typedef struct kgen_box {
    int64_t origin[KGEN_MAX_RANK];
    uint64_t extent[KGEN_MAX_RANK];
    uint64_t indices; /* saturates */
} kgen_box;

typedef struct kgen_shape {
    const kgen_variant *variant;
    uint32_t block[KGEN_MAX_RANK];
    uint32_t tile[KGEN_MAX_RANK]; /* a kernel's slots per block */
    uint32_t skip;
} kgen_shape;

/* Room for footprints.c, which fills it on demand. */
typedef struct kgen_footprint_cache {
    bool is_filled;
    kgen_footprint each[KGEN_MAX_ARRAYS];
} kgen_footprint_cache;

typedef struct kgen_job {
    const kgen_kernel *kernel;
    const kgen_device *device;
    kgen_stream stream;
    void **arguments;
    size_t shared_bytes;      /* dynamic */
    kgen_box box;             /* of a kernel */
    const kgen_range *ranges; /* of a kernel, in index() order */
    const kgen_grid *grid;    /* of a team */
    kgen_shape shape;
    kgen_footprint_cache *footprints;
} kgen_job;

static inline uint64_t kgen_min(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

/* Units are nearly always powers of two, and a launch has no time for real divisions. */
static inline uint64_t kgen_divide(uint64_t amount, uint64_t unit)
{
    return unit & (unit - 1) ? amount / unit : amount >> __builtin_ctzll(unit);
}

static inline uint64_t kgen_remainder(uint64_t amount, uint64_t unit)
{
    return amount - kgen_divide(amount, unit) * unit;
}

static inline uint64_t kgen_divide_up(uint64_t amount, uint64_t unit)
{
    return amount ? kgen_divide(amount - 1, unit) + 1 : 0;
}

/* Logarithms to base 2. Both give 0 for 0. */
static inline int kgen_log_floor(uint64_t value)
{
    return 63 - __builtin_clzll(value | 1);
}

static inline int kgen_log_ceiling(uint64_t value)
{
    return value > 1 ? kgen_log_floor(value - 1) + 1 : 0;
}

static inline uint32_t kgen_volume(const uint32_t extent[KGEN_MAX_RANK])
{
    return extent[0] * extent[1] * extent[2];
}

static inline uint32_t kgen_warp_size(const kgen_job *job)
{
    return job->kernel->warp_size ? job->kernel->warp_size : (uint32_t)job->device->info.warp_size;
}

/* The value of an argument that is a pointer. */
static inline void *kgen_pointer_argument(const kgen_job *job, uint32_t n)
{
    void *pointer = NULL;
    __builtin_memcpy(&pointer, job->arguments[n], sizeof pointer);
    return pointer;
}

static inline uintptr_t kgen_array_address(const kgen_job *job, const kgen_array *array)
{
    uintptr_t address = 0;
    __builtin_memcpy(&address, (const char *)job->arguments[array->argument] + array->offset,
                     sizeof address);
    return address;
}

/* Calls `launch` with the results in place, and with that much scratch unless the job is a loop. */
typedef kgen_status kgen_launch_callback(const kgen_job *job, void *scratch, void *context);
kgen_status kgen_reduce(const kgen_job *job, size_t bytes, kgen_launch_callback *launch,
                        void *context);

kgen_status kgen_run(const kgen_job *job);
kgen_status kgen_run_instrumented(kgen_job *job);

#pragma GCC visibility pop

#endif
