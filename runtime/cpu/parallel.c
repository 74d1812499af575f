/* The OpenMP team that generated loops run on. */
#include <kgen/abi.h>
#include <omp.h>

/* The first `count % parts` parts are one longer than the rest. */
static uint64_t start_of(uint64_t part, uint64_t parts, uint64_t count)
{
    const uint64_t longer = count % parts;
    return part * (count / parts) + (part < longer ? part : longer);
}

void kgen_cpu_parallel(uint64_t count, void (*work)(void *context, uint64_t begin, uint64_t end),
                       void *context)
{
    if (count == 1)
        work(context, 0, 1);
    if (count <= 1)
        return;
#pragma omp parallel
    {
        const uint64_t parts = (uint64_t)omp_get_num_threads();
        const uint64_t part = (uint64_t)omp_get_thread_num();
        if (part < count)
            work(context, start_of(part, parts, count), start_of(part + 1, parts, count));
    }
}
