/* The HIP double's pending work. Each stream has a queue, which runs only as far as a wait needs.
 * The default stream is ordered with no other, which promises less than HIP does. */
#include "state.h"

#include <limits.h>
#include <string.h>

void append(work **list, work added)
{
    while (*list)
        list = &(*list)->next;
    *list = zeroed(sizeof added);
    **list = added;
    (*list)->next = NULL;
}

/* The stream in whose queue the work is, or NULL. */
static hipStream_t stream_of(long number)
{
    for (hipStream_t stream = streams; stream; stream = stream->next)
        for (const work *each = stream->pending; each; each = each->next)
            if (each->number == number)
                return stream;
    return NULL;
}

bool is_pending(long number)
{
    return stream_of(number) != NULL;
}

/* Whether the stream's work up to `limit` waits for work `number` of `other`, directly or not. */
static bool waits_for(hipStream_t stream, long limit, hipStream_t other, long number)
{
    for (const work *each = stream->pending; each && each->number <= limit; each = each->next) {
        hipStream_t awaited =
            each->kind == WAIT && each->awaited > number ? stream_of(each->awaited) : NULL;
        if (awaited && (awaited == other || waits_for(awaited, each->awaited, other, number)))
            return true;
    }
    return false;
}

static void claim_scratch(hipStream_t stream, const char *scratch)
{
    for (hipStream_t other = streams; other; other = other->next)
        for (const work *each = other->pending; each && other != stream; each = each->next)
            if (each->effect.scratch == scratch &&
                !waits_for(stream, LONG_MAX, other, each->number))
                violation("two launches that may run at once have the same scratch");
}

long enqueue(hipStream_t stream, work queued)
{
    static long count;
    if (queued.effect.scratch)
        claim_scratch(stream, queued.effect.scratch);
    queued.number = ++count;
    stream->milliseconds += queued.kind == KERNEL || queued.kind == COPY || queued.kind == FILL;
    append(&stream->pending, queued);
    return count;
}

hipError_t submit(hipStream_t stream, work submitted)
{
    if (stream->capture == hipStreamCaptureStatusInvalidated)
        return answer(hipErrorStreamCaptureInvalidated);
    if (stream->capture == hipStreamCaptureStatusActive)
        append(&stream->graph->nodes, submitted);
    else
        enqueue(stream, submitted);
    return hipSuccess;
}

static void run_kernel(const double_effect *effect)
{
    if (effect->scratch && *effect->scratch)
        violation("a kernel runs before its scratch is cleared");
    *effect->result = effect->value + (effect->addend ? *effect->addend : 0);
}

static void run_first(hipStream_t stream)
{
    work *first = stream->pending;
    stream->pending = first->next;
    if (first->kind == KERNEL)
        run_kernel(&first->effect);
    else if (first->kind == COPY)
        memmove(first->dst, first->src, first->bytes);
    else if (first->kind == FILL)
        memset(first->dst, first->byte, first->bytes);
    else if (first->kind == WAIT)
        finish_through(first->awaited);
    else if (first->replayed)
        release_graph(first->replayed);
    free(first);
}

void finish_through(long number)
{
    hipStream_t stream = stream_of(number);
    while (stream && stream->pending && stream->pending->number <= number)
        run_first(stream);
}

void finish_stream(hipStream_t stream)
{
    while (stream->pending)
        run_first(stream);
}

void finish_device(int device)
{
    for (hipStream_t stream = streams; stream; stream = stream->next)
        if (stream->device == device)
            finish_stream(stream);
}
