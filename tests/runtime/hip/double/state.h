/* What the files of the HIP double share. One lock guards it all, and ENTER takes that lock. */
#ifndef KGEN_TESTS_HIP_STATE_H
#define KGEN_TESTS_HIP_STATE_H

#include "double.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct work {
    struct work *next;
    enum { KERNEL, COPY, FILL, MARKER, WAIT, REPLAY_END } kind;
    long number; /* counts all the work of all streams, from 1 */
    double_effect effect;
    void *dst;
    const void *src;
    size_t bytes;
    int byte;
    long awaited; /* a marker's number */
    hipGraph_t replayed;
} work;

/* An executable is a graph too: a copy of the one that it was made from. */
struct ihipGraph {
    work *nodes;
    int references;
    struct holding *user_objects;
};

struct ihipStream_t {
    hipStream_t next;
    int device;
    work *pending;
    long milliseconds; /* each kernel, copy or fill takes one */
    hipStreamCaptureStatus capture;
    hipStreamCaptureMode mode;
    bool began_capture;
    pthread_t capturer;
    unsigned long long capture_id;
    hipGraph_t graph;
};

/* library.c */

bool enter(void);
void leave(const bool *entered);
#define ENTER __attribute__((cleanup(leave), unused)) const bool entered = enter()

extern _Thread_local int current_device;

/* Makes `error` the thread's last one, unless it is success, and returns it. */
hipError_t answer(hipError_t error);
_Noreturn void violation(const char *what);
void *zeroed(size_t bytes);

/* streams.c */

extern hipStream_t streams;

/* The stream that a handle stands for. */
hipStream_t resolve(hipStream_t handle);
bool is_live(hipStream_t stream);

/* work.c */

void append(work **list, work added);
/* Runs later, or becomes a node if the stream is capturing. */
hipError_t submit(hipStream_t stream, work submitted);
/* Returns the work's number. */
long enqueue(hipStream_t stream, work queued);
bool is_pending(long number);
void finish_through(long number);
void finish_stream(hipStream_t stream);
void finish_device(int device);

/* captures.c. These three may invalidate captures, as HIP's own tests do. */

bool forbids_allocation(void);
bool forbids_wait(hipStream_t stream);
bool forbids_device_wait(void);

/* events.c */

void forget_captured_events(hipGraph_t graph);

/* graphs.c */

void release_graph(hipGraph_t graph);
/* Lets go of the executables whose replays are still pending on a device. */
void forget_replays(int device);

#endif
