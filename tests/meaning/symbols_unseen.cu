/* A plain symbol is current in code that kgen's analysis does not reach. Only the compiler gets
 * -DLATE. NOLINTFILE */
/* clang-format off */
#include "check.h"
#include "symbols_unseen.kgen.h"

#pragma kgen symbol
int n = 1, other = 1;

__device__ int get() { return n; }
__device__ int get_other() { return other; }
__device__ int &place() { return n; }
__device__ int (*getters[2])() = {get, get_other};
__device__ int &(*finder)() = place;

struct Base { __device__ virtual int value() const { return 0; } };
struct Derived : Base { __device__ int value() const override { return n; } };
__device__ int value_of(const Base &base) { return base.value(); }

#pragma kgen kernel
void by_pointer(int i, int *y) { y[i] = getters[i](); }

#pragma kgen kernel
void by_override(int i, int *y) { y[i] = value_of(Derived()); }

#pragma kgen kernel
void by_result(int i) { finder() += 1 + i; }

#pragma kgen kernel
__device__ void by_branch(int i, int *y)
{
#ifdef LATE
    y[i] = get();
    place() += 1;
#else
    y[i] = 0;
#endif
}

#ifndef LATE
#define LATE 0
#endif

#pragma kgen kernel
void by_constant(int i, int *y) { y[i] = LATE ? n : 0; }

int main()
{
    int *y = nullptr;
    REQUIRE_OK(kgen_malloc_host(&y, 2 * sizeof *y));
    const auto result = [y](kgen_status status) {
        CHECK_OK(status);
        CHECK_OK(kgen_device_sync());
        return y[0];
    };
    n = 2;
    other = 20;
    CHECK_EQUAL(result(by_pointer_launch(nullptr, kgen_upto(2), y)), 2);
    CHECK_EQUAL(y[1], 20);
    n = 3;
    CHECK_EQUAL(result(by_override_launch(nullptr, kgen_upto(1), y)), 3);
    n = 4;
    CHECK_OK(by_result_launch(nullptr, kgen_upto(1)));
    CHECK_EQUAL(n, 5);
    n = 6;
    CHECK_EQUAL(result(by_branch_launch(nullptr, kgen_upto(1), y)), 6);
    CHECK_EQUAL(n, 7);
    n = 8;
    CHECK_EQUAL(result(by_constant_launch(nullptr, kgen_upto(1), y)), 8);

#if defined(KGEN_ON_NVIDIA)
    cudaStream_t stream = nullptr;
    cudaGraph_t graph = nullptr;
    CHECK_EQUAL(cudaStreamCreate(&stream), cudaSuccess);
    CHECK_EQUAL(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal), cudaSuccess);
    CHECK_STATUS(by_override_launch(stream, kgen_upto(1), y), KGEN_ERROR_ARGUMENT);
    CHECK_CONTAINS(kgen_last_error(), "kgen_graph_begin");
    CHECK_EQUAL(cudaStreamEndCapture(stream, &graph), cudaSuccess);
    CHECK_EQUAL(cudaGraphDestroy(graph), cudaSuccess);
    CHECK_EQUAL(cudaStreamDestroy(stream), cudaSuccess);
#endif
    CHECK_OK(kgen_free_host(y));
    return check_finish();
}
