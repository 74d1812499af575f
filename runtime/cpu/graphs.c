/* Graphs of the cpu backend. A graph is a list of work, in the order of its capture. That order
 * respects every dependency between the capturing streams, so a replay simply walks the list.
 *
 * The dependencies are recorded only for one check. As on a GPU, ending a capture fails if it has
 * work that the ending stream has not waited for. */
#include "capture.h"
#include "registry.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { ARGUMENT_ALIGNMENT = 256 };

struct graph_node {
    graph_node *next, *previous;
    graph_node *follows[2];
    bool has_work, is_waited_for;
    kgen_work work;
};

typedef struct graph_destructor {
    struct graph_destructor *next;
    void (*release)(void *);
    void *object;
} graph_destructor;

struct cpu_graph {
    kgen_handle handle;
    pthread_mutex_t lock; /* as on a GPU, replays of one graph never overlap */
    uint64_t forks;       /* of the process that made the lock */
    graph_node *first, *last;
    graph_destructor *destructors;
};

kgen_status kgen_graph_create(cpu_graph **graph)
{
    *graph = kgen_handle_create(KGEN_HANDLE_GRAPH, sizeof **graph);
    if (!*graph)
        return KGEN_ERROR_OUT_OF_MEMORY;
    pthread_mutex_init(&(*graph)->lock, NULL);
    (*graph)->forks = kgen_the_registry()->forks;
    return KGEN_OK;
}

/* A type's alignment divides its size. */
static size_t aligned_for(size_t offset, size_t size)
{
    const size_t alignment = (size_t)1 << __builtin_ctzll(size | ARGUMENT_ALIGNMENT);
    return kgen_divide_up(offset, alignment) * alignment;
}

/* One allocation: the array of pointers, then the values. */
static kgen_status copy_arguments(const kgen_kernel *kernel, void ***arguments)
{
    const size_t array_bytes = kernel->argument_count * sizeof(void *);
    size_t bytes = array_bytes;
    for (uint32_t n = 0; n < kernel->argument_count; n++)
        bytes = aligned_for(bytes, kernel->arguments[n].size) + kernel->arguments[n].size;
    void *memory = NULL;
    if (posix_memalign(&memory, ARGUMENT_ALIGNMENT, bytes) != 0)
        return kgen_out_of_host_memory(bytes);

    void **copies = memory;
    size_t offset = array_bytes;
    for (uint32_t n = 0; n < kernel->argument_count; n++) {
        const size_t size = kernel->arguments[n].size;
        offset = aligned_for(offset, size);
        copies[n] = memcpy((char *)memory + offset, (*arguments)[n], size);
        offset += size;
    }
    *arguments = copies;
    return KGEN_OK;
}

kgen_status kgen_graph_append(cpu_graph *graph, graph_node **last, graph_node *other,
                              const kgen_work *work)
{
    graph_node *node = malloc(sizeof *node);
    if (!node)
        return kgen_out_of_host_memory(sizeof *node);
    *node = (graph_node){.previous = graph->last, .follows = {*last, other}, .has_work = work};
    if (work)
        node->work = *work;
    const kgen_status status = node->work.kernel
                                   ? copy_arguments(node->work.kernel, &node->work.launch.arguments)
                                   : KGEN_OK;
    if (status != KGEN_OK) {
        free(node);
        return status;
    }
    *(graph->last ? &graph->last->next : &graph->first) = node;
    *last = graph->last = node;
    return KGEN_OK;
}

kgen_status kgen_graph_add_destructor(cpu_graph *graph, void (*release)(void *), void *object)
{
    graph_destructor *destructor = malloc(sizeof *destructor);
    if (!destructor)
        return kgen_out_of_host_memory(sizeof *destructor);
    *destructor = (graph_destructor){graph->destructors, release, object};
    graph->destructors = destructor;
    return KGEN_OK;
}

static void free_graph(cpu_graph *graph)
{
    while (graph->first) {
        graph_node *node = graph->first;
        graph->first = node->next;
        free(node->work.launch.arguments);
        free(node);
    }
    while (graph->destructors) {
        graph_destructor *destructor = graph->destructors;
        graph->destructors = destructor->next;
        destructor->release(destructor->object);
        free(destructor);
    }
    pthread_mutex_destroy(&graph->lock);
    free(graph);
}

static bool follows_all_work(const cpu_graph *graph, const graph_node *last)
{
    for (const graph_node *node = graph->last; node; node = node->previous) {
        const bool is_waited_for = node == last || node->is_waited_for;
        if (node->has_work && !is_waited_for)
            return false;
        for (int n = 0; n < 2 && is_waited_for; n++)
            if (node->follows[n])
                node->follows[n]->is_waited_for = true;
    }
    return true;
}

kgen_status kgen_graph_finish(cpu_graph *graph, graph_node *last, kgen_graph *handle)
{
    if (follows_all_work(graph, last)) {
        *handle = graph->handle.value;
        return KGEN_OK;
    }
    kgen_handle_remove(&graph->handle);
    free_graph(graph);
    return KGEN_FAIL(
        KGEN_ERROR_ARGUMENT,
        "another stream joined the capture, and this stream has not waited for its work; record an "
        "event after that work, and call kgen_event_wait on this stream before kgen_graph_end");
}

/* NULL, with the message set, if there is no such graph. */
static cpu_graph *find_graph(kgen_graph handle, bool removes_handle)
{
    const uint64_t forks = kgen_lock_registry()->forks;
    cpu_graph *graph = kgen_handle_find(KGEN_HANDLE_GRAPH, handle);
    /* A thread of the parent process may have been replaying it. */
    if (graph && graph->forks != forks) {
        pthread_mutex_init(&graph->lock, NULL);
        graph->forks = forks;
    }
    if (graph && removes_handle)
        kgen_handle_remove(&graph->handle);
    kgen_unlock_registry();
    return graph;
}

/* Memory may have been freed since the capture. */
static kgen_status replay(const kgen_work *work)
{
    KGEN_TRY(kgen_work_check(work));
    const kgen_status status = kgen_work_run(work);
    return work->kernel ? kgen_prefixed(work->launch.name, status) : status;
}

kgen_status kgen_backend_graph_launch(kgen_stream stream, kgen_graph graph)
{
    (void)stream;
    cpu_graph *found = find_graph(graph, false);
    if (!found)
        return KGEN_ERROR_ARGUMENT;
    kgen_status status = KGEN_OK;
    pthread_mutex_lock(&found->lock);
    for (const graph_node *node = found->first; node && status == KGEN_OK; node = node->next)
        status = node->has_work ? replay(&node->work) : KGEN_OK;
    pthread_mutex_unlock(&found->lock);
    return status;
}

kgen_status kgen_backend_graph_destroy(kgen_graph graph)
{
    cpu_graph *found = find_graph(graph, true);
    if (!found)
        return KGEN_ERROR_ARGUMENT;
    /* Another thread may still be replaying it. */
    pthread_mutex_lock(&found->lock);
    pthread_mutex_unlock(&found->lock);
    free_graph(found);
    return KGEN_OK;
}
