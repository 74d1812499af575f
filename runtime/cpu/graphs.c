/* A cpu graph is a list of work. The order of capture respects every dependency among the
 * capturing streams, so a replay just walks it. */
#include "capture.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { ARGUMENT_ALIGNMENT = 256 };

typedef struct graph_node {
    struct graph_node *next;
    kgen_work work;
} graph_node;

typedef struct adoption {
    struct adoption *next;
    void (*release)(void *);
    void *object;
} adoption;

struct kgen_graph_object {
    pthread_mutex_t lock; /* as on a GPU, replays of one graph never overlap */
    graph_node *nodes, **end;
    adoption *adoptions;
};

kgen_status kgen_graph_create(kgen_graph *graph)
{
    *graph = calloc(1, sizeof **graph);
    if (!*graph)
        return kgen_out_of_host_memory(sizeof **graph);
    pthread_mutex_init(&(*graph)->lock, NULL);
    (*graph)->end = &(*graph)->nodes;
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

kgen_status kgen_graph_append(kgen_graph graph, const kgen_work *work)
{
    graph_node *node = malloc(sizeof *node);
    if (!node)
        return kgen_out_of_host_memory(sizeof *node);
    *node = (graph_node){NULL, *work};
    const kgen_status status =
        work->kernel ? copy_arguments(work->kernel, &node->work.launch.arguments) : KGEN_OK;
    if (status != KGEN_OK) {
        free(node);
        return status;
    }
    pthread_mutex_lock(&graph->lock);
    *graph->end = node;
    graph->end = &node->next;
    pthread_mutex_unlock(&graph->lock);
    return KGEN_OK;
}

kgen_status kgen_backend_graph_adopt(kgen_stream stream, void (*release)(void *), void *object)
{
    kgen_graph graph = kgen_capture_of(stream);
    adoption *adopted = malloc(sizeof *adopted);
    if (!adopted) {
        release(object);
        return kgen_out_of_host_memory(sizeof *adopted);
    }
    pthread_mutex_lock(&graph->lock);
    *adopted = (adoption){graph->adoptions, release, object};
    graph->adoptions = adopted;
    pthread_mutex_unlock(&graph->lock);
    return KGEN_OK;
}

kgen_status kgen_backend_graph_launch(kgen_stream stream, kgen_graph graph)
{
    (void)stream;
    kgen_status status = KGEN_OK;
    pthread_mutex_lock(&graph->lock);
    for (const graph_node *node = graph->nodes; node && status == KGEN_OK; node = node->next)
        status = kgen_about(node->work.launch.name, kgen_work_do(&node->work));
    pthread_mutex_unlock(&graph->lock);
    return status;
}

kgen_status kgen_backend_graph_destroy(kgen_graph graph)
{
    while (graph->nodes) {
        graph_node *node = graph->nodes;
        graph->nodes = node->next;
        free(node->work.launch.arguments);
        free(node);
    }
    while (graph->adoptions) {
        adoption *adopted = graph->adoptions;
        graph->adoptions = adopted->next;
        adopted->release(adopted->object);
        free(adopted);
    }
    pthread_mutex_destroy(&graph->lock);
    free(graph);
    return KGEN_OK;
}
