/* kgen_atomic_add and its kin, for each type, on global and on shared memory. */
template <class T> __device__ void exercise(int i, T *cells, T *olds)
{
    const T value = T(i % 2 ? i : -i);
    olds[i] = kgen_atomic_add(&cells[0], 1);
    kgen_atomic_min(&cells[1], value);
    kgen_atomic_max(&cells[2], value);
    kgen_atomic_add(&cells[4], kgen_atomic_exchange(&cells[3], T(i)));
    for (T seen = 0, old; (old = kgen_atomic_compare_exchange(&cells[5], seen, seen + 2)) != seen;)
        seen = old;
    if constexpr (T(0.5) == 0) {
        const T bit = T(1) << i % (8 * sizeof(T) - 1);
        kgen_atomic_or(&cells[6], bit);
        kgen_atomic_and(&cells[7], ~bit);
        kgen_atomic_xor(&cells[8], value);
    } else {
        kgen_atomic_min(&cells[6], i == 5 ? NAN : value);
        kgen_atomic_max(&cells[7], i == 5 ? NAN : value);
    }
}

// clang-format off
#pragma kgen team name(atomics) block(128) instance(atomics_i: int) instance(atomics_u: unsigned) \
    instance(atomics_l: long) instance(atomics_ul: unsigned long) instance(atomics_ll: long long) \
    instance(atomics_ull: unsigned long long) instance(atomics_f: float) instance(atomics_d: double)
// clang-format on
template <class T> __global__ void run(bool is_shared, T *cells, T *olds)
{
    enum { CELLS = 9 };
    __shared__ T shared[CELLS];
    if (!is_shared) {
        exercise(int(blockIdx.x * blockDim.x + threadIdx.x), cells, olds);
        return;
    }
    if (threadIdx.x < CELLS)
        shared[threadIdx.x] = cells[threadIdx.x];
    __syncthreads();
    exercise(int(threadIdx.x), shared, olds);
    const auto once_more = [&] {
#pragma omp atomic
        shared[5] += 1;
    };
    once_more();
    __syncthreads();
    if (threadIdx.x < CELLS)
        cells[threadIdx.x] = shared[threadIdx.x];
}

struct Sink {
    __device__ virtual void add(int *) const {}
};

struct Counter : Sink {
    __device__ void add(int *sum) const override
    {
#pragma omp atomic
        *sum += 1;
    }
};

__device__ void step(int *sum)
{
#pragma omp atomic
    ++*sum;
}

__device__ void step_through(int *sum)
{
    step(sum);
}

__device__ void (*stepper)(int *) = step_through;

#pragma kgen kernel
void indirect(int, int *sums)
{
    const Counter counter;
    const Sink &sink = counter;
    sink.add(sums);
    stepper(sums + 1);
}

/* The first thread and the last, which are in different warps, wait for each other. */
#pragma kgen team block(128)
void take_turns(volatile int *flags)
{
    if (threadIdx.x == 0) {
        for (int seen = 0; !seen;) {
#pragma omp atomic read
            seen = flags[0];
        }
#pragma omp atomic
        flags[1] = flags[1] + 1;
        while (kgen_atomic_compare_exchange(flags + 2, 1, 2) != 1)
            continue;
#pragma omp atomic write
        flags[3] = 1;
    } else if (threadIdx.x == 127) {
        kgen_atomic_exchange(flags, 1);
        while (!kgen_atomic_add(flags + 1, 0))
            continue;
        kgen_atomic_exchange(flags + 2, 1);
    }
}
