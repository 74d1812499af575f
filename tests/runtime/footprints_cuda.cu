/* The bounds check on each kind of CUDA's memory, under KGEN_DEBUG=1: all of it is accepted, and
 * one element more is refused where CUDA knows the size. NOLINTFILE: it needs the toolkit. */
#include "check.h"
#include "footprints.h"
#include "footprints.kgen.h"

#include <cuda.h>

#define CHECK_CUDA(call) CHECK_EQUAL(call, 0)
#define DRIVER(name) reinterpret_cast<decltype(&name)>(driver_function(#name))

static const long count = 1000;
static const size_t bytes = count * sizeof(int);

__device__ int on_device[count];
__managed__ int managed_variable[count];
__managed__ int *from_heap;

__global__ void allocate_on_heap()
{
    from_heap = static_cast<int *>(malloc(bytes));
}

static void *driver_function(const char *name)
{
    void *function = nullptr;
#if CUDART_VERSION >= 13000
    CHECK_CUDA(cudaGetDriverEntryPointByVersion(name, &function, 12000, cudaEnableDefault));
#else
    CHECK_CUDA(cudaGetDriverEntryPoint(name, &function, cudaEnableDefault));
#endif
    return function;
}

static void check_accepted(const char *kind, void *memory, long length, cudaStream_t stream = 0)
{
    int *x = static_cast<int *>(memory);
    CHECK_THAT(increment_launch(stream, kgen_upto(length), x) == KGEN_OK &&
                   increment_launch(stream, kgen_span(1, length + 1), x - 1) == KGEN_OK &&
                   increment_launch(stream, kgen_span(-1, 0), x + length) == KGEN_OK,
               "%s: %s", kind, kgen_last_error());
}

static void check_exact(const char *kind, void *memory, long length)
{
    check_accepted(kind, memory, length);
    CHECK_THAT(increment_launch(0, kgen_upto(length + 1), static_cast<int *>(memory)) ==
                   KGEN_ERROR_ARGUMENT,
               "%s: an overrun was not refused", kind);
}

static void test_allocators(long length)
{
    void *memory = nullptr;
    CHECK_CUDA(cudaMalloc(&memory, length * sizeof(int)));
    check_exact("device", memory, length);
    CHECK_CUDA(cudaFree(memory));
    CHECK_CUDA(cudaMallocManaged(&memory, length * sizeof(int)));
    check_exact("managed", memory, length);
    CHECK_CUDA(cudaFree(memory));
    CHECK_CUDA(cudaMallocAsync(&memory, length * sizeof(int), 0));
    check_exact("pool", memory, length);
    CHECK_CUDA(cudaFreeAsync(memory, 0));
    CHECK_CUDA(cudaMallocHost(&memory, length * sizeof(int)));
    check_accepted("pinned", memory, length);
    CHECK_CUDA(cudaFreeHost(memory));
}

static void test_variables()
{
    void *memory = nullptr;
    CHECK_CUDA(cudaGetSymbolAddress(&memory, on_device));
    check_accepted("__device__", memory, count);
    check_accepted("__managed__", managed_variable, count);
    allocate_on_heap<<<1, 1>>>();
    CHECK_CUDA(cudaDeviceSynchronize());
    check_accepted("a kernel's malloc", from_heap, count);
}

static void test_registered_parts()
{
    const size_t part = 1 << 16;
    char *memory = static_cast<char *>(aligned_alloc(part, 2 * part));
    for (int n = 0; n < 2; n++)
        CHECK_CUDA(cudaHostRegister(memory + n * part, part, cudaHostRegisterDefault));
    check_accepted("registered", memory, 2 * part / sizeof(int));
    for (int n = 0; n < 2; n++)
        CHECK_CUDA(cudaHostUnregister(memory + n * part));
    free(memory);
}

/* One array of three mappings, in two reservations where the driver grants adjacent ones. */
static void test_mappings()
{
    CUmemAllocationProp kind = {};
    kind.type = CU_MEM_ALLOCATION_TYPE_PINNED;
    kind.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
    const CUmemAccessDesc access = {kind.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
    const size_t part = 32 << 20;
    CUdeviceptr begin = 0;
    CUdeviceptr more = 0;
    CHECK_CUDA(DRIVER(cuMemAddressReserve)(&begin, 3 * part, 0, 0, 0));
    CHECK_CUDA(DRIVER(cuMemAddressFree)(begin, 3 * part));
    CHECK_CUDA(DRIVER(cuMemAddressReserve)(&begin, 2 * part, 0, begin, 0));
    CHECK_CUDA(DRIVER(cuMemAddressReserve)(&more, part, 0, begin + 2 * part, 0));
    const size_t size = (more == begin + 2 * part ? 3 : 2) * part;
    for (CUdeviceptr at = begin; at < begin + size; at += part) {
        CUmemGenericAllocationHandle handle = 0;
        CHECK_CUDA(DRIVER(cuMemCreate)(&handle, part, &kind, 0));
        CHECK_CUDA(DRIVER(cuMemMap)(at, part, 0, handle, 0));
        CHECK_CUDA(DRIVER(cuMemSetAccess)(at, part, &access, 1));
        CHECK_CUDA(DRIVER(cuMemRelease)(handle));
    }
    check_accepted("mapped", reinterpret_cast<void *>(begin), long(size / sizeof(int)));
    for (CUdeviceptr at = begin; at < begin + size; at += part)
        CHECK_CUDA(DRIVER(cuMemUnmap)(at, part));
    CHECK_CUDA(DRIVER(cuMemAddressFree)(begin, 2 * part));
    CHECK_CUDA(DRIVER(cuMemAddressFree)(more, part));
}

/* The graph's own memory does not exist until it runs. Global mode forbids the most calls. */
static void test_graph_memory(long length)
{
    cudaStream_t stream = nullptr;
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t executable = nullptr;
    void *memory = nullptr;
    CHECK_CUDA(cudaStreamCreate(&stream));
    CHECK_CUDA(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    CHECK_CUDA(cudaMallocAsync(&memory, length * sizeof(int), stream));
    check_accepted("a graph's", memory, length, stream);
    CHECK_CUDA(cudaStreamEndCapture(stream, &graph));
    CHECK_CUDA(cudaGraphInstantiateWithFlags(&executable, graph, 0));
    CHECK_CUDA(cudaGraphLaunch(executable, stream));
    check_accepted("left by a graph", memory, length, stream);
    CHECK_CUDA(cudaFreeAsync(memory, stream));
    CHECK_CUDA(cudaStreamSynchronize(stream));
    CHECK_CUDA(cudaGraphExecDestroy(executable));
    CHECK_CUDA(cudaGraphDestroy(graph));
    CHECK_CUDA(cudaStreamDestroy(stream));
}

int main()
{
    /* Capture comes first, so that the runtime looks up the driver's function during it. */
    const long lengths[] = {count, 25000 * count};
    for (const long length : lengths) {
        test_graph_memory(length);
        test_allocators(length);
    }
    test_variables();
    test_registered_parts();
    test_mappings();
    CHECK_CUDA(cudaGetLastError());
    return check_finish();
}
