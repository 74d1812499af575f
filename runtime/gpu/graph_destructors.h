/* What graphs.c and graph_destructors.c, which ties an object's life to a graph's, ask of each
 * other.
 */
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

/* For one of kgen's own graphs: before its executable is destroyed, and afterwards. */
kgen_status kgen_gpu_wait_for_replays(const kgen_capture *capture);
void kgen_gpu_run_destructors(const kgen_capture *capture);

#pragma GCC visibility pop

#endif
