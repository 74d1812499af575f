/* A unit of work on a cpu stream: done at once, or recorded in a graph and done at each replay. */
#ifndef KGEN_CPU_WORK_H
#define KGEN_CPU_WORK_H

#include "../core/backend.h"
#include "emulator/emulator.h"

#pragma GCC visibility push(hidden)

typedef enum kgen_work_kind {
    KGEN_WORK_COPY,
    KGEN_WORK_MEMSET,
    KGEN_WORK_LOOP, /* one call of launch.entry */
    KGEN_WORK_GRID  /* on the emulator */
} kgen_work_kind;

typedef struct kgen_work {
    kgen_work_kind kind;
    void *dst;
    const void *src;
    int byte;
    size_t bytes;
    const kgen_kernel *kernel;
    kgen_emulation launch;
} kgen_work;

/* Refuses a copy or a memset that leaves its memory. */
kgen_status kgen_work_check(const kgen_work *work);
kgen_status kgen_work_run(const kgen_work *work);

#pragma GCC visibility pop

#endif
