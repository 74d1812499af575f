/* The interface between graphs.c and graph_destructors.c. */
#ifndef KGEN_GPU_GRAPH_DESTRUCTORS_H
#define KGEN_GPU_GRAPH_DESTRUCTORS_H

#include "vendor.h"

#pragma GCC visibility push(hidden)

typedef struct kgen_capture {
    unsigned long long id;
    NATIVE(Graph_t) graph; /* NULL if the capture is invalidated */
    int device;            /* on AMD only */
} kgen_capture;

kgen_status kgen_gpu_find_capture(kgen_stream stream, kgen_capture *found);

/* For a graph from kgen_graph_end. Call the first before its executable is destroyed, and the
 * second afterwards. */
kgen_status kgen_gpu_wait_for_replays(const kgen_capture *capture);
void kgen_gpu_run_destructors(const kgen_capture *capture);

#pragma GCC visibility pop

#endif
