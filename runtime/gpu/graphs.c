/* GPU graphs: capturing a stream, replaying the result, and a thread's capture mode. */
#include "graph_destructors.h"

#include <stdlib.h>

struct kgen_graph_object {
    NATIVE(Graph_t) graph;
    NATIVE(GraphExec_t) executable;
    kgen_capture capture;
};

kgen_status kgen_gpu_find_capture(kgen_stream stream, kgen_capture *found)
{
    enum NATIVE(StreamCaptureStatus) state = NATIVE(StreamCaptureStatusNone);
#if !defined(GPU_IS_NVIDIA)
    const hipGraphNode_t *nodes = NULL;
    size_t count = 0;
    KGEN_TRY(kgen_backend_device_get(&found->device));
    return NATIVE_CALL(StreamGetCaptureInfo_v2, stream, &state, &found->id, &found->graph, &nodes,
                       &count);
#elif CUDART_VERSION >= 13000
    return NATIVE_CALL(StreamGetCaptureInfo, stream, &state, &found->id, &found->graph, NULL, NULL,
                       NULL);
#else
    return NATIVE_CALL(StreamGetCaptureInfo, stream, &state, &found->id, &found->graph, NULL, NULL);
#endif
}

kgen_status kgen_backend_capturing(kgen_stream stream, bool *capturing)
{
    enum NATIVE(StreamCaptureStatus) state = NATIVE(StreamCaptureStatusNone);
    if (stream)
        KGEN_TRY(NATIVE_CALL(StreamIsCapturing, stream, &state));
    *capturing = state != NATIVE(StreamCaptureStatusNone);
    return KGEN_OK;
}

/* Relaxed, so that this thread and others may go on allocating. */
kgen_status kgen_backend_graph_begin(kgen_stream stream)
{
    return NATIVE_CALL(StreamBeginCapture, stream, NATIVE(StreamCaptureModeRelaxed));
}

static kgen_status destroy_parts(kgen_graph graph)
{
    if (graph->executable) {
        KGEN_TRY(kgen_gpu_wait_for_replays(&graph->capture));
        KGEN_TRY(NATIVE_CALL(GraphExecDestroy, graph->executable));
    }
    /* While the graph exists, no other has its address. */
    kgen_gpu_run_destructors(&graph->capture);
    return graph->graph ? NATIVE_CALL(GraphDestroy, graph->graph) : KGEN_OK;
}

kgen_status kgen_backend_graph_destroy(kgen_graph graph)
{
    const kgen_status status = destroy_parts(graph);
    free(graph);
    return status;
}

kgen_status kgen_backend_graph_end(kgen_stream stream, kgen_graph *graph)
{
    kgen_capture ending = {0};
    KGEN_TRY(kgen_gpu_find_capture(stream, &ending));
    kgen_graph made = calloc(1, sizeof *made);
    if (!made)
        return kgen_out_of_host_memory(sizeof *made);
    NATIVE(GraphExec_t) executable = NULL;
    kgen_status status = NATIVE_CALL(StreamEndCapture, stream, &made->graph);
    if (status != KGEN_OK) {
        free(made);
        return status;
    }
    made->capture = ending;
    status = NATIVE_CALL(GraphInstantiateWithFlags, &executable, made->graph, 0);
    if (status != KGEN_OK) {
        (void)kgen_backend_graph_destroy(made);
        return status;
    }
    made->executable = executable;
    *graph = made;
    return KGEN_OK;
}

kgen_status kgen_backend_graph_launch(kgen_stream stream, kgen_graph graph)
{
    return NATIVE_CALL(GraphLaunch, graph->executable, stream);
}

/* This fails only when the device is lost, which the next call reports. */
static int exchange_capture_mode(int wanted)
{
    enum NATIVE(StreamCaptureMode) mode = (enum NATIVE(StreamCaptureMode))wanted;
    (void)NATIVE(ThreadExchangeStreamCaptureMode)(&mode);
    return (int)mode;
}

int kgen_backend_relax_capture(void)
{
    return exchange_capture_mode(NATIVE(StreamCaptureModeRelaxed));
}

void kgen_backend_restore_capture(int mode)
{
    (void)exchange_capture_mode(mode);
}
