/* Copies, memsets and launches on the cpu backend. Each becomes a kgen_work, which streams.c either
 * runs at once or records in a graph. A launch is one call of a host loop, or a grid on the
 * emulator. */
#include "work.h"

#include "allocations.h"
#include "capture.h"

#include <string.h>

static kgen_status emulate(kgen_emulation launch)
{
    char message[KGEN_MESSAGE_SIZE] = "";
    launch.message = message;
    launch.message_size = sizeof message;
    const kgen_status status = kgen_emulate(&launch);
    return status == KGEN_OK ? KGEN_OK : KGEN_FAIL(status, "%s", message);
}

kgen_status kgen_work_run(const kgen_work *work)
{
    switch (work->kind) {
    case KGEN_WORK_COPY:
        memmove(work->dst, work->src, work->bytes);
        break;
    case KGEN_WORK_MEMSET:
        memset(work->dst, work->byte, work->bytes);
        break;
    case KGEN_WORK_LOOP:
        work->launch.entry(work->launch.arguments);
        break;
    case KGEN_WORK_GRID:
        return emulate(work->launch);
    }
    return KGEN_OK;
}

kgen_status kgen_work_check(const kgen_work *work)
{
    if (work->dst)
        KGEN_TRY(kgen_check_bytes("dst", work->dst, work->bytes, work->kind == KGEN_WORK_COPY));
    return work->src ? kgen_check_bytes("src", work->src, work->bytes, true) : KGEN_OK;
}

static kgen_status submit(kgen_stream stream, const kgen_work *work)
{
    KGEN_TRY(kgen_work_check(work));
    return kgen_submit(stream, work);
}

kgen_status kgen_backend_copy(kgen_stream stream, void *dst, const void *src, size_t bytes)
{
    const kgen_work work = {.kind = KGEN_WORK_COPY, .dst = dst, .src = src, .bytes = bytes};
    return submit(stream, &work);
}

kgen_status kgen_backend_memset(kgen_stream stream, void *dst, int byte, size_t bytes)
{
    const kgen_work work = {.kind = KGEN_WORK_MEMSET, .dst = dst, .byte = byte, .bytes = bytes};
    return submit(stream, &work);
}

kgen_status kgen_backend_zero_now(void *dst, size_t bytes)
{
    memset(dst, 0, bytes);
    return KGEN_OK;
}

kgen_status kgen_backend_launch(const kgen_job *job, const uint32_t grid[KGEN_MAX_RANK])
{
    const kgen_variant *variant = job->shape.variant;
    const uint32_t *block = job->shape.block;
    const kgen_work work = {
        .kind = variant->flags & KGEN_VARIANT_HOST_LOOP ? KGEN_WORK_LOOP : KGEN_WORK_GRID,
        .kernel = job->kernel,
        .launch = {.name = job->kernel->name,
                   .entry = (kgen_cpu_entry)variant->entry,
                   .arguments = job->arguments,
                   .grid = {grid[0], grid[1], grid[2]},
                   .block = {block[0], block[1], block[2]},
                   .shared_bytes = job->shared_bytes,
                   .warp_size = kgen_warp_size(job),
                   .is_cooperative = variant->flags & KGEN_VARIANT_COOPERATIVE,
                   .debug = job->device->instrumentation & KGEN_INSTRUMENT_DEBUG}};
    return kgen_submit(job->stream, &work);
}
