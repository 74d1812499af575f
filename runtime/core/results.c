/* Finds where a wrapper must write each result of a reduction.
 *
 * A kernel can write to device, managed and pinned memory directly. It cannot write to ordinary
 * host memory, such as a `float sum` on the caller's stack. Such a result is staged: the kernel
 * writes it to pinned memory, and the host copies it out when the stream has finished. */
#include "results.h"

#include "backend.h"

#include <string.h>

enum { STAGING_ALIGNMENT = 256 };

static size_t size_of(const kgen_job *job, const kgen_result *result)
{
    return job->kernel->arguments[result->argument].element_size;
}

static size_t staged_size_of(const kgen_job *job, const kgen_result *result)
{
    return kgen_divide_up(size_of(job, result), STAGING_ALIGNMENT) * STAGING_ALIGNMENT;
}

kgen_status kgen_results_check(const kgen_job *job, bool capturing)
{
    for (uint32_t n = 0; n < job->kernel->argument_count; n++) {
        if (job->kernel->arguments[n].kind != KGEN_ARGUMENT_RESULT)
            continue;
        const char *name = job->kernel->arguments[n].name;
        const void *pointer = kgen_pointer_argument(job, n);
        if (!pointer)
            return KGEN_FAIL(KGEN_ERROR_ARGUMENT,
                             "'%s' is NULL; pass the address where its result should go", name);
        if (capturing && !kgen_backend_device_address(pointer))
            return KGEN_FAIL(KGEN_ERROR_ARGUMENT,
                             "the result '%s' is in ordinary host memory, which a graph cannot "
                             "write; allocate it "
                             "with kgen_malloc_host, kgen_malloc_managed or kgen_malloc",
                             name);
    }
    return KGEN_OK;
}

kgen_results kgen_results_locate(const kgen_job *job, kgen_result *each)
{
    kgen_results results = {.each = each};
    for (uint32_t n = 0; n < job->kernel->argument_count; n++) {
        if (job->kernel->arguments[n].kind != KGEN_ARGUMENT_RESULT)
            continue;
        kgen_result *result = &each[results.count++];
        result->argument = n;
        result->wanted = kgen_pointer_argument(job, n);
        result->written = kgen_backend_device_address(result->wanted);
        result->is_staged = !result->written;
        if (result->is_staged)
            results.staged_bytes += staged_size_of(job, result);
    }
    return results;
}

void kgen_results_redirect(kgen_results *results, const kgen_job *job, void *staging)
{
    size_t used = 0;
    for (uint32_t n = 0; n < results->count; n++) {
        kgen_result *result = &results->each[n];
        if (result->is_staged) {
            result->written = (char *)staging + used;
            /* A loop's reduction starts from the variable's earlier value. */
            if (job->kernel->loop)
                memcpy(result->written, result->wanted, size_of(job, result));
            used += staged_size_of(job, result);
        }
        job->arguments[result->argument] = &result->written;
    }
}

void kgen_results_copy_out(const kgen_results *results, const kgen_job *job)
{
    for (uint32_t n = 0; n < results->count; n++) {
        const kgen_result *result = &results->each[n];
        if (result->is_staged)
            memcpy(result->wanted, result->written, size_of(job, result));
    }
}
