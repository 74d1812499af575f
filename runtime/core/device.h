/* What the runtime knows about each device. It asks the backend once and remembers. */
#ifndef KGEN_CORE_DEVICE_H
#define KGEN_CORE_DEVICE_H

#include <kgen/abi.h>
#include <stdatomic.h>

#pragma GCC visibility push(hidden)

/* Which of KGEN_DEBUG, KGEN_PROFILE and KGEN_TUNE are set in the environment. */
enum kgen_instrumentation {
    KGEN_INSTRUMENT_DEBUG = 1,
    KGEN_INSTRUMENT_PROFILE = 2,
    KGEN_INSTRUMENT_TUNE = 4
};

typedef struct kgen_device {
    kgen_device_info info;
    unsigned instrumentation;
    uint32_t max_blocks[KGEN_MAX_RANK];
    uint64_t max_threads_per_axis; /* of a grid: blocks times their threads */
    size_t default_shared_bytes;   /* per block, without opting in */
    bool reaches_host_memory;      /* ordinary memory, such as malloc's */
    bool has_cooperative_launch, has_clusters;
    /* The emulator runs this much of a cooperative grid at once, however few its cores. */
    uint32_t emulated_blocks, emulated_threads;
    int ordinal, device_count;
} kgen_device;

/* The device, if the machine has exactly one; this saves asking for the current device. It is NULL
 * before first use. */
extern const kgen_device *_Atomic kgen_only_device;

kgen_status kgen_find_current_device(const kgen_device **device);

/* The calling thread's device, valid for the life of the program. Every public function starts
 * here, so a backend that has no device is asked for nothing else. */
static inline kgen_status kgen_current_device(const kgen_device **device)
{
    *device = atomic_load_explicit(&kgen_only_device, memory_order_acquire);
    return *device ? KGEN_OK : kgen_find_current_device(device);
}

#pragma GCC visibility pop

#endif
