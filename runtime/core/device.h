/* What the runtime knows about each device. It asks the backend once and remembers. */
#ifndef KGEN_CORE_DEVICE_H
#define KGEN_CORE_DEVICE_H

#include <kgen/abi.h>

#pragma GCC visibility push(hidden)

/* What the environment asks the runtime to do around each launch. */
enum kgen_watch { KGEN_WATCH_DEBUG = 1, KGEN_WATCH_PROFILE = 2, KGEN_WATCH_TUNE = 4 };

typedef struct kgen_device {
    kgen_device_info info;
    uint32_t max_blocks[KGEN_MAX_RANK];
    uint64_t max_threads_per_axis; /* of a grid: blocks times their threads */
    size_t default_shared_bytes;   /* per block, without opting in */
    int ordinal, device_count;
    unsigned watch;
} kgen_device;

/* The calling thread's device, valid for the life of the program. Every public function starts
 * here, so a backend that has no device is asked for nothing else. */
kgen_status kgen_current_device(const kgen_device **device);

#pragma GCC visibility pop

#endif
