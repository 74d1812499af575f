/* Kernels that rely on the lanes of a warp running in lockstep, and rejoining after a branch. Each
 * thread gets its input in data[] and leaves its result there. */
#include "lockstep_helpers.h"

#define OWN data[blockIdx.x * blockDim.x + threadIdx.x]
#define SHARED_AT(at) (*(volatile int *)&shared[at])

__device__ void add_halves(volatile int *s, int t);

#pragma kgen team block(64)
__global__ void sum_by_helper(int *data)
{
    __shared__ int shared[64];
    const int t = int(threadIdx.x);
    shared[t] = OWN;
    __syncthreads();
    if (t < 32)
        add_halves(shared, t);
    __syncthreads();
    OWN = shared[0];
}

__device__ void add_halves(volatile int *s, int t)
{
    s[t] += s[t + 32];
    s[t] += s[t + 16];
    s[t] = s[t] + s[t + 8];
    *(s + t) += *(s + t + 4);
    s[t] += s[t + 2];
    s[t] += s[t + 1];
}

template <int Distance, class Pointer> __device__ void fold(Pointer s, int t, int &sum)
{
    s[t] = sum = sum + s[t + Distance];
    if constexpr (Distance > 1)
        fold<Distance / 2>(s, t, sum);
}

#pragma kgen team block(64) shared(64 * sizeof(int))
__device__ void sum_by_template(int *data)
{
    extern __shared__ int dynamic[];
    const int t = int(threadIdx.x);
    int sum = dynamic[t] = OWN;
    __syncthreads();
    if (t < 32)
        fold<32>(static_cast<volatile int *>(dynamic), t, sum);
    __syncthreads();
    OWN = dynamic[0];
}

#pragma kgen team block(64)
__device__ void sum_by_macro(int *data)
{
    __shared__ int shared[64];
    shared[threadIdx.x] = OWN;
    __syncthreads();
    if (threadIdx.x >= 32)
        return;
    for (unsigned distance = 32; distance > 0; distance /= 2)
        SHARED_AT(threadIdx.x) += SHARED_AT(threadIdx.x + distance);
    data[blockIdx.x * 64 + threadIdx.x + 32] = OWN = SHARED_AT(0);
}

#pragma kgen team block(64)
__device__ void sum_by_fence(int *data)
{
    __shared__ int shared[64];
    const unsigned t = threadIdx.x;
    shared[t] = OWN;
    __syncthreads();
    for (unsigned distance = 32; distance > 0; distance /= 2) {
        if (t < distance)
            shared[t] += shared[t + distance];
        __threadfence();
    }
    __syncthreads();
    OWN = shared[0];
}

#pragma kgen team block(64)
__device__ void sum_in_header(int *data)
{
    __shared__ int shared[64];
    shared[threadIdx.x] = OWN;
    __syncthreads();
    add_with_syncwarp(shared, int(threadIdx.x));
    __syncthreads();
    OWN = shared[0];
}

#define ADD(distance) s[t] += s[t + (distance)];
#define SUM(a, b) ((a) + (b))

/* Steps can go between these statements, though not inside them. */
#pragma kgen team block(64)
__device__ void sum_by_statements(int *data)
{
    __shared__ volatile int s[64];
    const int t = int(threadIdx.x);
    s[t] = OWN;
    __syncthreads();
    if (t < 32) {
        ADD(32)
        ADD(16)
        s[t] = SUM(s[t], s[t + 8]);
#pragma unroll
        for (int distance = 4; distance > 0; distance /= 2)
            add_once(s, t, distance);
    }
    __syncthreads();
    OWN = s[0];
}

#pragma kgen team block(64)
__device__ void load_after_plain_store(int *data)
{
    __shared__ int shared[64];
    shared[threadIdx.x] = OWN;
    OWN = SHARED_AT(threadIdx.x ^ 1);
}

#pragma kgen team block(64)
__device__ void plain_load_after_store(int *data)
{
    __shared__ int shared[64];
    SHARED_AT(threadIdx.x) = OWN;
    OWN = shared[threadIdx.x ^ 1];
}

/* Lane 0 fetches the warp's next 32 elements. */
#pragma kgen team block(64)
__device__ void take_from_queue(int *data)
{
    __shared__ int taken;
    __shared__ volatile int first[2];
    taken = 0;
    __syncthreads();
    for (;;) {
        if (threadIdx.x % 32 == 0)
            first[threadIdx.x / 32] = atomicAdd(&taken, 32);
        const unsigned at = first[threadIdx.x / 32] + threadIdx.x % 32;
        if (at >= 64)
            break;
        data[blockIdx.x * 64 + at]++;
    }
}

struct Pair {
    int sum, count;
};

__device__ int read(const volatile Pair &pair)
{
    return pair.sum;
}

__device__ void scan_step(volatile Pair *own, int distance)
{
    if (int(threadIdx.x) % 32 < distance)
        return;
    own->sum += read(own[-distance]);
}

/* The scans leave each lane's inclusive sum with its neighbour, which has skipped other steps. */
#pragma kgen team block(64)
__device__ void scan_by_calls(int *data)
{
    __shared__ Pair pairs[64];
    volatile Pair *own = pairs + threadIdx.x;
    own->sum = OWN;
    for (int distance = 1; distance < 32; distance *= 2)
        scan_step(own, distance);
    OWN = read(pairs[threadIdx.x ^ 1]);
}

#pragma kgen team block(64)
__device__ void scan_by_branches(int *data)
{
    __shared__ volatile int s[64];
    const int t = int(threadIdx.x), lane = t % 32;
    s[t] = OWN;
    if (lane >= 1)
        s[t] += s[t - 1];
    s[t] += lane >= 2 ? s[t - 2] : 0;
    const auto step = [&](int distance) { s[t] = s[t - distance] + s[t]; };
    int distance = 2;
    while (distance < 16) {
        distance *= 2;
        if (lane < distance)
            continue;
        step(distance);
    }
    OWN = s[t ^ 1];
}

#pragma kgen team block(64)
__device__ void rotate(int *data)
{
    __shared__ volatile int s[64];
    s[threadIdx.x] = OWN;
    s[threadIdx.x] = s[threadIdx.x / 32 * 32 + (threadIdx.x + 31) % 32];
    OWN = s[threadIdx.x];
}

__device__ int count_active();

/* Counts the lanes that are active in and after a branch that only one lane in four takes. */
#pragma kgen team block(64)
__device__ void rejoin(int *data)
{
    int total = 0;
    for (unsigned round = 0; round < 8; round++) {
        total += __popcll(__activemask());
        if (threadIdx.x % 4 == round % 4)
            total += 1000 * count_active();
    }
    if (threadIdx.x % 2)
        for (int round = 0; round < 1000; round++)
            atomicMax(&OWN, 0);
    OWN = total + __shfl(count_active(), 1);
}

__device__ int count_active()
{
    return __popcll(__activemask());
}
