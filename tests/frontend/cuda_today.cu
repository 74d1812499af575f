// CUDA as people write it for recent cards.
// clang-format off
#include <cooperative_groups.h>

template <class T> struct alignas(16) Pack {
    Pack() = default;
    __device__ explicit Pack(const T *from) { memcpy(items, from, sizeof items); }
    static constexpr int size = 16 / sizeof(T);
    T items[size];
    unsigned spare : size;
};

#pragma kgen kernel // quiet
void packed(int i, const float *x, float *y)
{
    const Pack<float> pack(x + i * Pack<float>::size);
    y[i] = pack.items[pack.size - 1];
}

#pragma kgen kernel // plan: staged
void squash(int i, float *y) { y[i] = __tanhf(y[i]); }

#pragma kgen kernel // quiet
void paint(int i, cudaSurfaceObject_t surface) { surf2Dwrite(surf2Dread<float>(surface, 4 * i, 1), surface, 4 * i, 0); }

#pragma kgen kernel // quiet
void gather(int i, const float4 *x, float4 *sum) { atomicAdd(sum, x[i]); }

struct alignas(16) Wide { long low, high; };
#pragma kgen kernel // quiet
void swap(int i, long *x) { x[2 * i + 2] = atomicExch(reinterpret_cast<Wide *>(x), Wide{i, i}).low; }

#pragma kgen team cluster(2) // plan: clusters of 2 x 1 x 1
void ranks(unsigned *y) { y[blockIdx.x] = cooperative_groups::this_cluster().block_rank(); }

#pragma kgen team // quiet
__global__ void nested(int depth) { if (depth) nested<<<1, 1>>>(depth - 1); }

#pragma kgen team instance(nested_8: 8) // quiet
template <int N> __global__ void nested_by(int depth) { if (depth) nested_by<N><<<1, N>>>(depth - 1); }

#pragma kgen team instance(meets_f: float) // plan: cooperative
template <class T> void meets(T *y) { __nv_atomic_add(y, 1, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE); cooperative_groups::this_grid().sync(); }

#pragma kgen team // quiet
void relaxed(int *count) { __nv_atomic_add(count, 1, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE); }
