/* A job is one call of a launcher, with all that the runtime has found out about it. It lives on
 * the caller's stack, and passes through these files in order:
 *
 *   launch.c            checks the request and builds the job; races.c looks for races
 *   choose.c            picks a variant; footprints.c compares arrays, block_fit.c picks a block
 *   instrumentation.c   only with KGEN_DEBUG, KGEN_PROFILE or KGEN_TUNE: checks and times the run
 *   run.c               launches each piece (split.c), with scratch.c and results.c for reductions
 *
 * <kgen/abi.h> defines the terms, and backend.h lists what the core needs from a backend. */
#ifndef KGEN_CORE_JOB_H
#define KGEN_CORE_JOB_H

#include "device.h"

#pragma GCC visibility push(hidden)

/* For code that most launches do not run. The vendor's launch call evicts the caches, so each cache
 * line of code on the common path adds to the time of every launch. */
#define KGEN_NOINLINE __attribute__((noinline))

/* A kernel's range along the three axes of a grid. An unused axis has the extent 1, and an empty
 * box is all zeros. With more than three indices, z stands for several: see fold.h. */
typedef struct kgen_box {
    int64_t origin[KGEN_MAX_RANK];
    uint64_t extent[KGEN_MAX_RANK];
    uint64_t indices; /* in the whole box, or UINT64_MAX if there are more */
} kgen_box;

/* How a job is launched: the chosen variant and its block. */
typedef struct kgen_shape {
    const kgen_variant *variant;
    uint32_t block[KGEN_MAX_RANK];
    uint32_t tile[KGEN_MAX_RANK]; /* a kernel's slots per block */
    uint32_t skip;
} kgen_shape;

/* footprints.c fills this the first time that a launch needs it. */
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

/* The unit is nearly always a power of two, and a division is too slow for the launch path. */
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

/* Runs a reduction or a scan. It checks the result pointers, gets `bytes` of scratch, and calls
 * `launch`. A host loop needs no scratch, and gets NULL. */
typedef kgen_status kgen_launch_callback(const kgen_job *job, void *scratch, void *context);
kgen_status kgen_reduce(const kgen_job *job, size_t bytes, kgen_launch_callback *launch,
                        void *context);

/* Launches a job that has its shape. The second form is in instrumentation.c. */
kgen_status kgen_run(const kgen_job *job);
kgen_status kgen_run_instrumented(kgen_job *job);

#pragma GCC visibility pop

#endif
