/* On AMD, events whose stream has been destroyed. */
#ifndef KGEN_GPU_EVENT_STREAMS_H
#define KGEN_GPU_EVENT_STREAMS_H

#include "vendor.h"

#pragma GCC visibility push(hidden)

#if !defined(GPU_IS_NVIDIA)

/* After the event is recorded, and before it is destroyed. */
kgen_status kgen_gpu_note_record(kgen_event event, kgen_stream stream);
void kgen_gpu_forget_record(kgen_event event);

/* Whether the event has happened, and hipStreamWaitEvent might read a freed stream for it. */
bool kgen_gpu_is_orphan(kgen_event event);

#endif

#pragma GCC visibility pop

#endif
