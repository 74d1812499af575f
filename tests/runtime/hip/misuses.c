/* Direct misuses of HIP, without kgen, to show that the double catches each on the versions that
 * have the rule. A misuse that the version allows passes. */
#include "scenarios.h"

static hipStream_t hip_stream(void)
{
    hipStream_t stream = NULL;
    CHECK_HIP(hipStreamCreate(&stream));
    return stream;
}

static hipEvent_t recorded_event(hipStream_t stream)
{
    hipEvent_t event = NULL;
    CHECK_HIP(hipEventCreateWithFlags(&event, hipEventDefault));
    CHECK_HIP(hipEventRecord(event, stream));
    return event;
}

static hipEvent_t orphaned_event(void)
{
    hipStream_t stream = hip_stream();
    hipEvent_t event = recorded_event(stream);
    CHECK_HIP(hipStreamDestroy(stream));
    return event;
}

static void query_orphan(void)
{
    CHECK_HIP(hipEventQuery(orphaned_event()));
}

static void sync_orphan(void)
{
    CHECK_HIP(hipEventSynchronize(orphaned_event()));
}

static void wait_for_orphan(void)
{
    CHECK_HIP(hipStreamWaitEvent(hip_stream(), orphaned_event(), 0));
}

static void query_under_capture(void)
{
    hipStream_t stream = hip_stream();
    hipEvent_t event = recorded_event(stream);
    CHECK_HIP(hipStreamBeginCapture(stream, hipStreamCaptureModeRelaxed));
    (void)hipEventQuery(event);
    CHECK_HIP(hipGraphExecDestroy(end_own_capture(stream)));
}

static void sync_device_under_capture(void)
{
    hipStream_t stream = hip_stream();
    CHECK_HIP(hipStreamBeginCapture(stream, hipStreamCaptureModeRelaxed));
    (void)hipDeviceSynchronize();
    CHECK_HIP(hipGraphExecDestroy(end_own_capture(stream)));
}

static void sync_relaxed(void)
{
    hipStreamCaptureMode mode = hipStreamCaptureModeRelaxed;
    CHECK_HIP(hipStreamBeginCapture(hip_stream(), hipStreamCaptureModeGlobal));
    CHECK_HIP(hipThreadExchangeStreamCaptureMode(&mode));
    CHECK_HIP(hipStreamSynchronize(hip_stream()));
}

static void allocate_under_capture(void)
{
    void *memory = NULL;
    CHECK_HIP(hipStreamBeginCapture(hip_stream(), hipStreamCaptureModeThreadLocal));
    CHECK_HIP(hipMalloc(&memory, 1));
}

static double_effect scratch_kernel(void **arguments)
{
    static const char scratch = 0;
    static uint64_t result;
    (void)arguments;
    return (double_effect){.result = &result, .scratch = &scratch};
}

static void share_scratch(void)
{
    double_kernel *kernel = scratch_kernel;
    const void *function = NULL;
    memcpy(&function, &kernel, sizeof function);
    const dim3 one = {1, 1, 1};
    CHECK_HIP(hipLaunchKernel(function, one, one, NULL, 0, hip_stream()));
    CHECK_HIP(hipLaunchCooperativeKernel(function, one, one, NULL, 0, hip_stream()));
}

#if HIP_VERSION_MAJOR >= 6

static void set_flag(void *flag)
{
    *(bool *)flag = true;
}

static void trust_user_object(void)
{
    hipStream_t stream = hip_stream();
    hipGraph_t graph = NULL;
    hipGraphExec_t executable = NULL;
    hipUserObject_t object = NULL;
    bool is_released = false;
    CHECK_HIP(hipStreamBeginCapture(stream, hipStreamCaptureModeRelaxed));
    CHECK_HIP(hipStreamEndCapture(stream, &graph));
    CHECK_HIP(
        hipUserObjectCreate(&object, &is_released, set_flag, 1, hipUserObjectNoDestructorSync));
    CHECK_HIP(hipGraphRetainUserObject(graph, object, 1, hipGraphUserObjectMove));
    CHECK_HIP(hipGraphInstantiateWithFlags(&executable, graph, 0));
    CHECK_HIP(hipGraphDestroy(graph));
    CHECK(!is_released);
    CHECK_HIP(hipGraphExecDestroy(executable));
    CHECK(is_released);
}

#endif

const scenario misuses[] = {{"query-orphan", query_orphan},
                            {"sync-orphan", sync_orphan},
                            {"wait-for-orphan", wait_for_orphan},
                            {"query-under-capture", query_under_capture},
                            {"sync-device-under-capture", sync_device_under_capture},
                            {"sync-relaxed", sync_relaxed},
                            {"allocate-under-capture", allocate_under_capture},
                            {"share-scratch", share_scratch},
#if HIP_VERSION_MAJOR >= 6
                            {"trust-user-object", trust_user_object},
#endif
                            {0}};
