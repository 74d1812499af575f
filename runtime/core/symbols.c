/* Global variables under `#pragma kgen symbol`.
 *
 * A __device__ or __constant__ variable lives on the device, and an upload is one copy. A plain
 * variable, which has neither qualifier, lives in host memory. Each generated file that uses it has
 * its own copy on each device, and this file remembers what every copy holds. Before a launch, it
 * sends the variables that the host has changed. Afterwards, it fetches those that the kernel may
 * have written. So host code can read and assign the variable just as on the cpu backend, which has
 * no copies.
 *
 * kgen_graph_launch does the same around each replay. Inside a graph, a write is also copied to the
 * other files' copies. kgen is not involved when the vendor's API replays a graph, so plain
 * variables are refused in a capture that kgen_graph_begin did not begin. */
#include "symbols.h"

#include "fork.h"
#include "preconditions.h"

#include <stdlib.h>
#include <string.h>

/* One file's copy on one device. */
typedef struct kgen_copy_state {
    struct kgen_copy_state *next;
    int ordinal;
    void *address;
    bool is_sent;
    bool is_in_graph, is_written_by_graph;
    enum { UNUSED, ON_ONE_STREAM, ON_MANY_STREAMS } use; /* by work that may not have ended */
    kgen_stream stream;
    pthread_t thread;     /* since a vendor's per-thread streams all have one handle */
    unsigned char held[]; /* what was last sent or fetched */
} copy_state;

KGEN_DEFINE_LOCK(lock);
static kgen_symbol *registered;
static atomic_bool is_any_in_graph;
static unsigned own_captures; /* that are under way */

#define EACH_COPY(sibling, symbol)                                                                 \
    for (kgen_symbol * (sibling) = registered; (sibling); (sibling) = (sibling)->next)             \
        if ((sibling)->copy && (sibling)->address == (symbol)->address)

void kgen_symbol_register(kgen_symbol *symbol)
{
    if (symbol->abi_version != KGEN_ABI_VERSION)
        return;
    pthread_mutex_lock(&lock);
    symbol->next = registered;
    registered = symbol;
    pthread_mutex_unlock(&lock);
}

void kgen_symbol_unregister(kgen_symbol *symbol)
{
    if (symbol->abi_version != KGEN_ABI_VERSION)
        return;
    pthread_mutex_lock(&lock);
    kgen_symbol **link = &registered;
    while (*link && *link != symbol)
        link = &(*link)->next;
    if (*link)
        *link = symbol->next;
    for (copy_state *state; (state = symbol->copies); free(state))
        symbol->copies = state->next;
    pthread_mutex_unlock(&lock);
}

void kgen_note_capture(bool begins)
{
    pthread_mutex_lock(&lock);
    if (begins)
        own_captures++;
    else if (own_captures)
        own_captures--;
    pthread_mutex_unlock(&lock);
}

static copy_state *state_on(const kgen_device *device, const kgen_symbol *symbol)
{
    copy_state *state = symbol->copies;
    while (state && state->ordinal != device->ordinal)
        state = state->next;
    return state;
}

/* What is being done, and where. */
typedef struct {
    const kgen_device *device;
    kgen_stream stream;
    bool is_capturing;
} context;

static kgen_status find_context(kgen_stream stream, context *at)
{
    at->stream = stream;
    KGEN_TRY(kgen_current_device(&at->device));
    return kgen_backend_capturing(stream, &at->is_capturing);
}

static kgen_status need_state(const context *at, kgen_symbol *symbol, copy_state **state)
{
    *state = state_on(at->device, symbol);
    if (*state)
        return KGEN_OK;
    void *address = NULL;
    KGEN_TRY(kgen_backend_symbol_address(&(kgen_symbol){.address = symbol->copy}, &address));
    *state = malloc(sizeof **state + symbol->size);
    if (!*state)
        return kgen_out_of_host_memory(sizeof **state + symbol->size);
    **state =
        (copy_state){.next = symbol->copies, .ordinal = at->device->ordinal, .address = address};
    symbol->copies = *state;
    return KGEN_OK;
}

static kgen_status copy_and_wait(kgen_stream stream, void *dst, const void *src, size_t bytes)
{
    KGEN_TRY(kgen_backend_copy(stream, dst, src, bytes));
    return kgen_backend_stream_sync(stream);
}

static bool is_current(const kgen_symbol *symbol, const copy_state *state)
{
    return state->is_sent && memcmp(state->held, symbol->address, symbol->size) == 0;
}

static bool is_used_elsewhere(const context *at, const copy_state *state)
{
    return state->use == ON_MANY_STREAMS ||
           (state->use == ON_ONE_STREAM &&
            (state->stream != at->stream || !pthread_equal(state->thread, pthread_self())));
}

/* Brings one device copy up to date. It first waits for kernels on other streams, which must keep
 * the value that they were launched with. Under capture it sends nothing, because each replay
 * will. */
static kgen_status send(const context *at, kgen_symbol *symbol, copy_state **found)
{
    if (at->is_capturing && !own_captures)
        return KGEN_FAIL(KGEN_ERROR_ARGUMENT,
                         "this capture began with CUDA's or HIP's own API, so kgen cannot send "
                         "this variable to the device before each replay; declare it __device__, "
                         "or capture with kgen_graph_begin");
    KGEN_TRY(need_state(at, symbol, found));
    copy_state *state = *found;
    if (at->is_capturing)
        is_any_in_graph = state->is_in_graph = true;
    if (at->is_capturing || is_current(symbol, state))
        return KGEN_OK;
    if (is_used_elsewhere(at, state))
        KGEN_TRY(kgen_backend_device_safe_sync());
    state->is_sent = false;
    memcpy(state->held, symbol->address, symbol->size);
    KGEN_TRY(copy_and_wait(at->stream, state->address, state->held, symbol->size));
    state->is_sent = true;
    state->use = UNUSED;
    return KGEN_OK;
}

static kgen_status send_for_use(const context *at, kgen_symbol *symbol)
{
    copy_state *state = NULL;
    KGEN_TRY(kgen_prefixed(symbol->name, send(at, symbol, &state)));
    if (at->is_capturing)
        return KGEN_OK;
    state->use = is_used_elsewhere(at, state) ? ON_MANY_STREAMS : ON_ONE_STREAM;
    state->stream = at->stream;
    state->thread = pthread_self();
    return KGEN_OK;
}

/* Only a change is stored, because other threads may be using a variable that no kernel wrote. */
static kgen_status fetch(const context *at, const kgen_symbol *symbol)
{
    copy_state *state = state_on(at->device, symbol);
    void *fetched = malloc(symbol->size);
    if (!fetched)
        return kgen_out_of_host_memory(symbol->size);
    const kgen_status status = copy_and_wait(at->stream, fetched, state->address, symbol->size);
    if (status == KGEN_OK && memcmp(fetched, state->held, symbol->size) != 0) {
        memcpy(state->held, fetched, symbol->size);
        memcpy((void *)symbol->address, fetched, symbol->size);
    }
    free(fetched);
    return status;
}

/* Records a copy from `src` to the variable's copy in every file. */
static kgen_status record_write(const context *at, const kgen_symbol *symbol, const void *src,
                                size_t bytes)
{
    EACH_COPY(sibling, symbol)
    {
        copy_state *state = NULL;
        KGEN_TRY(send(at, sibling, &state));
        state->is_written_by_graph = true;
        if (state->address != src)
            KGEN_TRY(kgen_backend_copy(at->stream, state->address, src, bytes));
    }
    return KGEN_OK;
}

static kgen_status launch_locked(const kgen_call *call, const context *at)
{
    const kgen_symbol_use *end = call->uses + call->use_count;
    for (const kgen_symbol_use *use = call->uses; use < end; use++)
        KGEN_TRY(send_for_use(at, use->symbol));
    KGEN_TRY(call->grid
                 ? kgen_launch_grid(call->kernel, at->stream, call->grid, call->arguments)
                 : kgen_launch_range(call->kernel, at->stream, call->ranges, call->arguments));
    for (const kgen_symbol_use *use = call->uses; use < end; use++) {
        const kgen_symbol *symbol = use->symbol;
        if (use->is_written)
            KGEN_TRY(
                at->is_capturing
                    ? record_write(at, symbol, state_on(at->device, symbol)->address, symbol->size)
                    : fetch(at, symbol));
    }
    return KGEN_OK;
}

kgen_status kgen_launch_with_symbols(const kgen_call *call, kgen_stream stream)
{
    KGEN_TRY(kgen_check_kernel(call->kernel));
    if (!call->uses->symbol->copy)
        return call->grid ? kgen_launch_grid(call->kernel, stream, call->grid, call->arguments)
                          : kgen_launch_range(call->kernel, stream, call->ranges, call->arguments);
    context at;
    KGEN_TRY(kgen_prefixed(call->kernel->name, find_context(stream, &at)));
    pthread_mutex_lock(&lock);
    const kgen_status status = launch_locked(call, &at);
    pthread_mutex_unlock(&lock);
    return kgen_prefixed(call->kernel->name, status);
}

static kgen_status replay_locked(const context *at, kgen_graph graph)
{
    for (kgen_symbol *symbol = registered; symbol; symbol = symbol->next) {
        const copy_state *state = state_on(at->device, symbol);
        if (state && state->is_in_graph)
            KGEN_TRY(send_for_use(at, symbol));
    }
    KGEN_TRY(kgen_backend_graph_launch(at->stream, graph));
    for (const kgen_symbol *symbol = registered; symbol; symbol = symbol->next) {
        const copy_state *state = state_on(at->device, symbol);
        if (state && state->is_written_by_graph)
            KGEN_TRY(fetch(at, symbol));
    }
    return KGEN_OK;
}

kgen_status kgen_replay_with_symbols(kgen_stream stream, kgen_graph graph)
{
    if (!is_any_in_graph)
        return kgen_backend_graph_launch(stream, graph);
    context at;
    KGEN_TRY(find_context(stream, &at));
    pthread_mutex_lock(&lock);
    const kgen_status status = replay_locked(&at, graph);
    pthread_mutex_unlock(&lock);
    return status;
}

static kgen_status upload_plain(const context *at, const kgen_symbol *symbol, const void *src,
                                size_t bytes)
{
    if (at->is_capturing)
        return record_write(at, symbol, src, bytes);
    if (src != symbol->address)
        KGEN_TRY(copy_and_wait(at->stream, (void *)symbol->address, src, bytes));
    /* Send it now, because kernels that the vendor's API launches will not. */
    EACH_COPY(sibling, symbol)
    {
        copy_state *state = NULL;
        KGEN_TRY(send(at, sibling, &state));
    }
    return KGEN_OK;
}

static kgen_status download_plain(const context *at, kgen_symbol *symbol, void *dst, size_t bytes)
{
    if (at->is_capturing) {
        copy_state *state = NULL;
        KGEN_TRY(send(at, symbol, &state));
        return kgen_backend_copy(at->stream, dst, state->address, bytes);
    }
    return dst == symbol->address ? kgen_backend_stream_sync(at->stream)
                                  : copy_and_wait(at->stream, dst, symbol->address, bytes);
}

/* NAME_upload is a weak function. If two variables have the same NAME, the linker silently keeps
 * one. */
static kgen_status check_name(const kgen_symbol *symbol)
{
    for (const kgen_symbol *other = registered; other; other = other->next)
        if (other->upload == symbol->upload && other->address != symbol->address)
            return KGEN_FAIL(KGEN_ERROR_ARGUMENT,
                             "two different variables have this name; rename one with name(...) in "
                             "its '#pragma kgen symbol'");
    return KGEN_OK;
}

/* Of `dst` and `src`, the one that is NULL stands for the variable. */
static kgen_status transfer(kgen_symbol *symbol, kgen_stream stream, void *dst, const void *src,
                            size_t bytes)
{
    KGEN_TRY(kgen_require_device());
    if (bytes > symbol->size)
        return KGEN_FAIL(KGEN_ERROR_ARGUMENT, "cannot copy %zu bytes: the variable has %zu", bytes,
                         symbol->size);
    if (!bytes)
        return kgen_check_stream(stream);
    if (!dst && !src)
        return KGEN_FAIL(KGEN_ERROR_ARGUMENT, "cannot copy %zu bytes to or from NULL", bytes);
    const bool is_ordinary = !kgen_backend_device_address(dst ? dst : src);
    if (is_ordinary)
        KGEN_TRY(kgen_refuse_capturing_host_copy(stream));
    context at;
    KGEN_TRY(find_context(stream, &at));
    pthread_mutex_lock(&lock);
    kgen_status status = check_name(symbol);
    if (status == KGEN_OK && symbol->copy)
        status =
            dst ? download_plain(&at, symbol, dst, bytes) : upload_plain(&at, symbol, src, bytes);
    pthread_mutex_unlock(&lock);
    if (status != KGEN_OK || symbol->copy)
        return status;
    void *variable = NULL;
    KGEN_TRY(kgen_backend_symbol_address(symbol, &variable));
    KGEN_TRY(kgen_backend_copy(stream, dst ? dst : variable, dst ? variable : src, bytes));
    return is_ordinary ? kgen_backend_stream_sync(stream) : KGEN_OK;
}

kgen_status kgen_symbol_upload(kgen_symbol *symbol, kgen_stream stream, const void *src,
                               size_t bytes)
{
    KGEN_TRY(kgen_check_symbol(symbol));
    return kgen_prefixed(symbol->name, transfer(symbol, stream, NULL, src, bytes));
}

kgen_status kgen_symbol_download(kgen_symbol *symbol, kgen_stream stream, void *dst, size_t bytes)
{
    KGEN_TRY(kgen_check_symbol(symbol));
    return kgen_prefixed(symbol->name, transfer(symbol, stream, dst, NULL, bytes));
}
