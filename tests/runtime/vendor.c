/* kgen beside CUDA's own API: its streams, memory and capture work as they are, and neither side
 * trips over the other's errors. NOLINTFILE: it needs the toolkit. */
#include "check.h"
#include "kernels.kgen.h"

#include <cuda_runtime_api.h>
#include <pthread.h>

#define CHECK_CUDA(call) check_cuda(__LINE__, #call, (call))

enum { COUNT = 1 << 20, STREAMS = 48 };

typedef struct totals {
    long long sum;
    int largest;
} totals;

static int *ones;
static totals *pinned;

static void check_cuda(int line, const char *call, cudaError_t error)
{
    check_that(__FILE__, line, error == cudaSuccess, "%s: %s", call, cudaGetErrorName(error));
}

static kgen_status survey_into(cudaStream_t stream, long count, totals *into)
{
    return survey_launch(stream, kgen_upto(count), ones, &into->sum, &into->largest);
}

static void test_stale_errors(void)
{
    void *memory = NULL;
    totals ordinary = {0};
    CHECK_EQUAL(cudaSetDevice(12345), cudaErrorInvalidDevice);
    CHECK_OK(add_launch(NULL, kgen_upto(COUNT), 0, ones));
    CHECK_OK(survey_into(NULL, COUNT, &ordinary));
    CHECK_EQUAL(ordinary.sum, COUNT);
    CHECK_EQUAL(cudaGetLastError(), cudaErrorInvalidDevice);

    CHECK_STATUS(kgen_malloc(&memory, (size_t)1 << 60), KGEN_ERROR_OUT_OF_MEMORY);
    CHECK_CUDA(cudaGetLastError());
}

/* Only ordinary memory is refused under capture, so that tells how each kind was taken. */
static void check_stream_ordered(cudaStream_t stream, totals *result)
{
    kgen_graph graph = NULL;
    long long sum = 0;
    REQUIRE_OK(kgen_graph_begin(stream));
    CHECK_OK(survey_into(stream, 12345, result));
    REQUIRE_OK(kgen_graph_end(stream, &graph));
    CHECK_OK(kgen_graph_launch(stream, graph));
    CHECK_OK(kgen_graph_destroy(graph));
    CHECK_OK(kgen_copy(stream, &sum, &result->sum, sizeof sum));
    CHECK_EQUAL(sum, 12345);
}

static void test_memory_kinds(cudaStream_t stream)
{
    enum { PAGE = 4096 };
    void *managed = NULL;
    void *pooled = NULL;
    void *registered = aligned_alloc(PAGE, PAGE);
    CHECK_CUDA(cudaMallocManaged(&managed, PAGE, cudaMemAttachGlobal));
    CHECK_CUDA(cudaMallocAsync(&pooled, PAGE, stream));
    CHECK_CUDA(cudaHostRegister(registered, PAGE, cudaHostRegisterDefault));
    check_stream_ordered(stream, (totals *)managed + 3);
    check_stream_ordered(stream, (totals *)pooled + 3);
    check_stream_ordered(stream, (totals *)registered + 3);
    CHECK_CUDA(cudaFree(managed));
    CHECK_CUDA(cudaFreeAsync(pooled, stream));
    CHECK_CUDA(cudaHostUnregister(registered));
    free(registered);
}

/* More streams than keep a buffer each, destroyed with their work still running. */
static void test_many_streams(void)
{
    cudaStream_t streams[STREAMS];
    for (int n = 0; n < STREAMS; n++)
        CHECK_CUDA(cudaStreamCreateWithFlags(&streams[n], cudaStreamNonBlocking));
    for (int round = 0; round < 4; round++)
        for (int n = 0; n < STREAMS; n++)
            CHECK_OK(survey_into(streams[n], COUNT - n, &pinned[round * STREAMS + n]));
    for (int n = 0; n < STREAMS; n++)
        CHECK_CUDA(cudaStreamDestroy(streams[n]));
    CHECK_CUDA(cudaDeviceSynchronize());
    for (int n = 0; n < 4 * STREAMS; n++)
        CHECK_EQUAL(pinned[n].sum, COUNT - n % STREAMS);
}

static void *reduce_on_own_default_stream(void *context)
{
    totals *results = context;
    for (int n = 0; n < STREAMS; n++)
        CHECK_OK(survey_into(cudaStreamPerThread, COUNT - n, &results[n]));
    CHECK_OK(kgen_sync(cudaStreamPerThread));
    for (int n = 0; n < STREAMS; n++)
        CHECK_EQUAL(results[n].sum, COUNT - n);
    return NULL;
}

static void test_per_thread_streams(void)
{
    pthread_t threads[4];
    memset(pinned, 0, 4 * STREAMS * sizeof *pinned);
    for (int n = 0; n < 4; n++)
        pthread_create(&threads[n], NULL, reduce_on_own_default_stream, &pinned[n * STREAMS]);
    for (int n = 0; n < 4; n++)
        pthread_join(threads[n], NULL);
}

/* Global mode forbids allocation, and the graph's scratch must outlive the graph it came from. */
static void capture_and_replay(cudaStream_t stream, cudaStream_t other)
{
    cudaGraph_t graph = NULL;
    cudaGraphExec_t executable = NULL;
    totals ordinary;
    memset(pinned, 0, 2 * sizeof *pinned);
    CHECK_CUDA(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    CHECK_OK(survey_into(stream, COUNT, &pinned[0]));
    CHECK_STATUS(survey_into(stream, COUNT, &ordinary), KGEN_ERROR_ARGUMENT);
    CHECK_OK(survey_into(other, 77, &pinned[1]));
    CHECK_CUDA(cudaStreamEndCapture(stream, &graph));
    CHECK_CUDA(cudaGraphInstantiateWithFlags(&executable, graph, 0));
    CHECK_CUDA(cudaGraphDestroy(graph));
    CHECK_EQUAL(pinned[0].sum, 0);
    for (int n = 0; n < 3; n++) {
        CHECK_CUDA(cudaGraphLaunch(executable, stream));
        CHECK_OK(survey_into(other, COUNT - n, &pinned[1]));
    }
    CHECK_CUDA(cudaGraphExecDestroy(executable));
    CHECK_CUDA(cudaDeviceSynchronize());
    CHECK(pinned[0].sum == COUNT && pinned[1].sum == COUNT - 2);
}

static size_t free_bytes(void)
{
    size_t available = 0;
    size_t all = 0;
    CHECK_CUDA(cudaDeviceSynchronize());
    CHECK_CUDA(cudaMemGetInfo(&available, &all));
    return available;
}

/* A leak of one 16 KiB buffer per graph or stream would be 32 MiB. */
static void test_device_memory(cudaStream_t stream, cudaStream_t other)
{
    const size_t before = free_bytes();
    for (int n = 0; n < 1000000; n++) {
        REQUIRE_OK(survey_into(n % 2 ? stream : other, 1000, &pinned[n % 2]));
        if (n % 500 != 0)
            continue;
        cudaStream_t passing = NULL;
        CHECK_CUDA(cudaDeviceSynchronize());
        CHECK_CUDA(cudaStreamCreateWithFlags(&passing, cudaStreamNonBlocking));
        capture_and_replay(stream, passing);
        CHECK_CUDA(cudaStreamDestroy(passing));
    }
    const size_t after = free_bytes();
    CHECK_THAT(after + (16 << 20) > before, "free memory fell from %zu to %zu", before, after);
}

int main(int argc, char **argv)
{
    cudaStream_t stream = NULL;
    cudaStream_t other = NULL;
    CHECK_CUDA(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    CHECK_CUDA(cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking));
    CHECK_CUDA(cudaMalloc((void **)&ones, COUNT * sizeof *ones));
    CHECK_CUDA(cudaMallocHost((void **)&pinned, 4 * STREAMS * sizeof *pinned));
    CHECK_CUDA(cudaMemsetAsync(ones, 0, COUNT * sizeof *ones, stream));
    REQUIRE_OK(add_launch(stream, kgen_upto(COUNT), 1, ones));
    CHECK_CUDA(cudaDeviceSynchronize());

    /* First, so that the pool is empty and the wrapper not yet loaded. */
    capture_and_replay(stream, other);
    if (argc > 1 && strcmp(argv[1], "endurance") == 0) {
        test_device_memory(stream, other);
    } else if (argc > 1 && strcmp(argv[1], "errors") == 0) {
        test_stale_errors();
    } else {
        test_memory_kinds(stream);
        test_per_thread_streams();
        test_many_streams();
    }
    CHECK_CUDA(cudaGetLastError());
    CHECK_CUDA(cudaFree(ones));
    CHECK_CUDA(cudaFreeHost(pinned));
    return check_finish();
}
