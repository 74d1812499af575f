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
