// Wrappers that start early, behind a foreign kernel that lets them do so long before it writes.
#include "check.h"
#include "loops.kgen.h"

#include <vector>

__global__ void fill_late(int n, float value, float *x)
{
#if __CUDA_ARCH__ >= 900
    cudaTriggerProgrammaticLaunchCompletion();
#endif
    for (const long long start = clock64(); clock64() - start < 100000;)
        continue;
    for (int i = int(blockIdx.x * blockDim.x + threadIdx.x); i < n;
         i += int(gridDim.x * blockDim.x))
        x[i] = value;
}

constexpr int steps = 8;

// Each step adds the foreign kernel's value to a, and then one more through a second wrapper.
static void enqueue(kgen_stream stream, int n, float *a, float *x, float *ones, float *sums)
{
    CHECK_OK(kgen_memset(stream, a, 0, n * sizeof(float)));
    fill_late<<<32, 256, 0, cudaStream_t(stream)>>>(n, 1, ones);
    for (int step = 0; step < steps; step++) {
        fill_late<<<32, 256, 0, cudaStream_t(stream)>>>(n, float(step), x);
        CHECK_OK(dot_launch(stream, kgen_upto(n), x, ones, sums + step));
        fill_late<<<32, 256, 0, cudaStream_t(stream)>>>(n, float(2 * step), x);
        CHECK_OK(triad_launch(stream, kgen_upto(n), 1, x + n, a, x));
        CHECK_OK(triad_launch(stream, kgen_upto(n), 1, a, x + n, ones));
    }
}

static void check_results(kgen_stream stream, int n, const float *a, const float *sums)
{
    std::vector<float> got(n);
    REQUIRE_OK(kgen_copy(stream, got.data(), a, n * sizeof(float)));
    long wrong = 0;
    for (const float value : got)
        wrong += value != steps * steps;
    CHECK_EQUAL(wrong, 0);
    REQUIRE_OK(kgen_copy(stream, got.data(), sums, steps * sizeof(float)));
    for (int step = 0; step < steps; step++)
        CHECK_EQUAL(got[step], step * n);
}

int main()
{
    kgen_stream own = nullptr;
    REQUIRE_OK(kgen_stream_create(&own));
    for (const int n : {1000, 1 << 20}) {
        float *a = nullptr;
        REQUIRE_OK(kgen_malloc(reinterpret_cast<void **>(&a), (4 * n + steps) * sizeof(float)));
        float *x = a + n, *ones = a + 3 * n, *sums = a + 4 * n;
        for (const kgen_stream stream : {own, kgen_stream()}) {
            enqueue(stream, n, a, x, ones, sums);
            check_results(stream, n, a, sums);
        }
        kgen_graph graph = nullptr;
        REQUIRE_OK(kgen_graph_begin(own));
        enqueue(own, n, a, x, ones, sums);
        REQUIRE_OK(kgen_graph_end(own, &graph));
        REQUIRE_OK(kgen_memset(own, a, 1, (4 * n + steps) * sizeof(float)));
        REQUIRE_OK(kgen_graph_launch(own, graph));
        check_results(own, n, a, sums);
        CHECK_OK(kgen_graph_destroy(graph));
        CHECK_OK(kgen_free(a));
    }
    CHECK_OK(kgen_stream_destroy(own));
    return check_finish();
}
