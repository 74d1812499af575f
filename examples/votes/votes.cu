/* The four block barriers, chosen by a template argument. block_sum uses each as a plain barrier,
 * in a sum through dynamic shared memory. vote returns the results of the three that vote. */
#include "votes.h"

enum class Barrier { plain, count, all, any };

template <Barrier Kind> __device__ int barrier(int predicate)
{
    if constexpr (Kind == Barrier::count)
        return __syncthreads_count(predicate);
    if constexpr (Kind == Barrier::all)
        return __syncthreads_and(predicate) != 0;
    if constexpr (Kind == Barrier::any)
        return __syncthreads_or(predicate) != 0;
    __syncthreads();
    return 0;
}

/* The launch chooses any block size, and gives each thread one int of shared memory. */
/* clang-format off */
#pragma kgen team max_threads(1024) \
    instance(sum_plain: Barrier::plain) instance(sum_count: Barrier::count) \
    instance(sum_and: Barrier::all) instance(sum_or: Barrier::any)
/* clang-format on */
template <Barrier Kind> __device__ void block_sum(const int *values, int *sums)
{
    extern __shared__ int partial[];
    const unsigned thread = threadIdx.x;
    partial[thread] = values[blockIdx.x * blockDim.x + thread];
    for (unsigned left = blockDim.x; left > 1;) {
        const unsigned kept = (left + 1) / 2;
        barrier<Kind>(1);
        if (thread + kept < left)
            partial[thread] += partial[thread + kept];
        left = kept;
    }
    if (thread == 0)
        sums[blockIdx.x] = partial[0];
}

#pragma kgen team max_threads(1024) instance(vote_count: Barrier::count)                           \
    instance(vote_and: Barrier::all) instance(vote_or: Barrier::any)
template <Barrier Kind> __device__ void vote(Predicate predicate, int *answers)
{
    answers[blockIdx.x * blockDim.x + threadIdx.x] =
        barrier<Kind>(evaluate(predicate, int(threadIdx.x)));
}
