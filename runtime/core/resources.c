/* Caches each wrapper's resources (registers, shared memory, stack frame and occupancy), checks
 * launches against them, and implements kgen_kernel_query.
 *
 * Asking the vendor is slow, so it is done once for each wrapper and device. The answers are in an
 * array that *kernel->state points to. An entry is filled under a lock, and read without one. */
#include "resources.h"

#include "backend.h"
#include "fork.h"
#include "preconditions.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef struct wrapper_state {
    kgen_resources resources;
    atomic_bool known, opted_in;
    atomic_int resident_blocks; /* 0 until asked */
} wrapper_state;

KGEN_DEFINE_LOCK(lock);

static wrapper_state *entry_for(const kgen_job *job)
{
    const kgen_kernel *kernel = job->kernel;
    wrapper_state *all = __atomic_load_n(kernel->state, __ATOMIC_ACQUIRE);
    if (!all)
        return NULL;
    return &all[(size_t)job->device->ordinal * kernel->variant_count +
                (size_t)(job->shape.variant - kernel->variants)];
}

static kgen_status fill_entry(const kgen_job *job)
{
    if (!entry_for(job)) {
        const size_t count = (size_t)job->device->device_count * job->kernel->variant_count;
        void *all = calloc(count, sizeof(wrapper_state));
        if (!all)
            return kgen_out_of_host_memory(count * sizeof(wrapper_state));
        __atomic_store_n(job->kernel->state, all, __ATOMIC_RELEASE);
    }
    wrapper_state *state = entry_for(job);
    if (!atomic_load(&state->known)) {
        KGEN_TRY(kgen_backend_resources(job->device, job->shape.variant, &state->resources));
        atomic_store(&state->known, true);
    }
    return KGEN_OK;
}

static kgen_status look_up(const kgen_job *job, wrapper_state **state)
{
    *state = entry_for(job);
    if (*state && atomic_load(&(*state)->known))
        return KGEN_OK;
    pthread_mutex_lock(&lock);
    const kgen_status status = fill_entry(job);
    pthread_mutex_unlock(&lock);
    *state = entry_for(job);
    return status;
}

static kgen_status check_shared_memory(const kgen_job *job, wrapper_state *state)
{
    const size_t limit = job->device->info.max_shared_bytes;
    const size_t fixed = state->resources.static_shared_bytes;
    if (fixed > limit || job->shared_bytes > limit - fixed)
        return KGEN_FAIL(KGEN_ERROR_SHARED_MEMORY,
                         "a block needs %zu bytes of dynamic and %zu of static shared memory, but "
                         "the device allows %zu in all; use less shared memory",
                         job->shared_bytes, fixed, limit);
    if (fixed + job->shared_bytes <= job->device->default_shared_bytes ||
        atomic_load(&state->opted_in))
        return KGEN_OK;
    /* Always ask for the maximum, so that a thread with a smaller need cannot lower the limit for
     * another. */
    KGEN_TRY(kgen_backend_allow_shared(job->shape.variant, limit - fixed));
    atomic_store(&state->opted_in, true);
    return KGEN_OK;
}

kgen_status kgen_check_resources(const kgen_job *job)
{
    wrapper_state *state = NULL;
    KGEN_TRY(look_up(job, &state));
    if (kgen_volume(job->shape.block) > state->resources.max_threads)
        return KGEN_FAIL(KGEN_ERROR_SHAPE,
                         "a block has %u threads, but only %u fit, because each uses %d registers; "
                         "use a smaller block, or set max_threads() to limit the registers",
                         kgen_volume(job->shape.block), state->resources.max_threads,
                         state->resources.registers);
    return check_shared_memory(job, state);
}

/* This depends on the code's architecture, not the device's: older PTX has no wait, even on a newer
 * card. */
kgen_status kgen_wrapper_waits(const kgen_job *job, bool *waits)
{
    enum { FIRST_WAITING_SM = 90 };
    *waits = false;
    if (!(job->shape.variant->flags & KGEN_VARIANT_WAITS))
        return KGEN_OK;
    wrapper_state *state = NULL;
    KGEN_TRY(look_up(job, &state));
    *waits = state->resources.compiled_for.sm >= FIRST_WAITING_SM;
    return KGEN_OK;
}

static size_t local_bytes_of(kgen_job job, const kgen_variant *variant)
{
    wrapper_state *state = NULL;
    job.shape.variant = variant;
    /* A failure will show again when a wrapper is launched. */
    return look_up(&job, &state) == KGEN_OK ? state->resources.local_bytes : 0;
}

bool kgen_has_window_in_memory(const kgen_job *job, const kgen_variant *variant)
{
    const kgen_variant *plain = &job->kernel->variants[job->kernel->variant_count - 1];
    const size_t bytes = local_bytes_of(*job, variant);
    if (bytes < KGEN_LEAST_WINDOW_BYTES || variant == plain)
        return false;
    /* Along axes, the plain wrapper's frame holds accumulators that the others' need not. */
    return job->kernel->axes || bytes - KGEN_LEAST_WINDOW_BYTES >= local_bytes_of(*job, plain);
}

static uint32_t largest_block(const kgen_variant *variant, const wrapper_state *state)
{
    if (variant->flags & KGEN_VARIANT_HOST_LOOP)
        return 1;
    return (uint32_t)kgen_min(variant->max_threads, state->resources.max_threads);
}

kgen_status kgen_device_capacity(const kgen_job *job, uint64_t *blocks)
{
    wrapper_state *state = NULL;
    KGEN_TRY(look_up(job, &state));
    int resident = atomic_load(&state->resident_blocks);
    if (!resident) {
        const kgen_variant *variant = job->shape.variant;
        KGEN_TRY(kgen_backend_resident_blocks(variant, largest_block(variant, state),
                                              job->shared_bytes, &resident));
        resident = resident > 0 ? resident : 1;
        atomic_store(&state->resident_blocks, resident);
    }
    *blocks = (uint64_t)resident * (uint64_t)job->device->info.multiprocessors;
    return KGEN_OK;
}

kgen_status kgen_occupancy(const kgen_job *job, int *blocks, double *share)
{
    const uint32_t threads = kgen_volume(job->shape.block);
    KGEN_TRY(kgen_check_resources(job));
    KGEN_TRY(kgen_backend_resident_blocks(job->shape.variant, threads, job->shared_bytes, blocks));
    *share = (double)*blocks * threads / job->device->info.max_threads_per_multiprocessor;
    return KGEN_OK;
}

static kgen_status query(const kgen_kernel *kernel, kgen_kernel_info *info)
{
    const kgen_variant *variant = &kernel->variants[kernel->variant_count - 1];
    kgen_job job = {.kernel = kernel, .shared_bytes = kernel->shared_bytes};
    job.shape.variant = variant;
    wrapper_state *state = NULL;
    KGEN_TRY(kgen_current_device(&job.device));
    KGEN_TRY(look_up(&job, &state));
    job.shape.block[0] = largest_block(variant, state);
    job.shape.block[1] = job.shape.block[2] = 1;

    info->name = kernel->name;
    if ((variant->flags & KGEN_VARIANT_OWN_ENTRY) ||
        (variant->max_threads && !(variant->flags & KGEN_VARIANT_UNBOUNDED))) {
        info->max_threads = (int)variant->max_threads;
        info->min_blocks =
            kgen_second_bound(state->resources.compiled_for, info->max_threads,
                              (int)variant->min_blocks, (int)variant->min_warps_per_eu);
    }
    info->registers = state->resources.registers;
    info->local_bytes = state->resources.local_bytes;
    info->shared_bytes = state->resources.static_shared_bytes + kernel->shared_bytes;
    /* A kernel that cannot run here can still be described: no block of it is resident. */
    if (info->shared_bytes > job.device->info.max_shared_bytes)
        return KGEN_OK;
    return kgen_occupancy(&job, &info->blocks_per_multiprocessor, &info->occupancy);
}

kgen_status kgen_kernel_query_sized(const kgen_kernel *kernel, kgen_kernel_info *info, size_t size)
{
    KGEN_REQUIRE(kernel);
    KGEN_REQUIRE(info);
    KGEN_TRY(kgen_check_kernel(kernel));
    kgen_kernel_info found = {0};
    KGEN_TRY(kgen_prefixed(kernel->name, query(kernel, &found)));
    kgen_fill_sized(info, size, &found, sizeof found);
    return KGEN_OK;
}
