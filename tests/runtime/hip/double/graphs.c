/* The HIP double's graphs, executables and user objects.
 *
 * From 6.2 an executable holds its graph's user objects, and a pending replay holds its executable.
 * In 6.2 itself, hipEventSynchronize on any event makes the replays let go. */
#include "state.h"

struct hipUserObject {
    int references;
    void (*destructor)(void *);
    void *object;
};

typedef struct holding {
    struct holding *next;
    struct hipUserObject *held;
} holding;

static void hold(hipGraph_t graph, struct hipUserObject *held)
{
    holding *added = zeroed(sizeof *added);
    *added = (holding){graph->user_objects, held};
    graph->user_objects = added;
    held->references++;
}

static void release_object(struct hipUserObject *held)
{
    if (--held->references > 0)
        return;
    held->destructor(held->object);
    free(held);
}

void release_graph(hipGraph_t graph)
{
    if (--graph->references > 0)
        return;
    for (holding *each; (each = graph->user_objects); free(each)) {
        graph->user_objects = each->next;
        release_object(each->held);
    }
    for (work *node; (node = graph->nodes); free(node))
        graph->nodes = node->next;
    free(graph);
}

void forget_replays(int device)
{
    for (hipStream_t stream = streams; stream; stream = stream->next) {
        for (work *each = stream->pending; each && stream->device == device; each = each->next) {
            if (each->replayed)
                release_graph(each->replayed);
            each->replayed = NULL;
        }
    }
}

hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t *pGraphExec, hipGraph_t graph,
                                        unsigned long long flags)
{
    ENTER;
    (void)flags;
    hipGraph_t copy = zeroed(sizeof *copy);
    copy->references = 1;
    for (const work *node = graph->nodes; node; node = node->next)
        append(&copy->nodes, *node);
    for (const holding *each = graph->user_objects; each && double_version >= 62; each = each->next)
        hold(copy, each->held);
    *pGraphExec = (hipGraphExec_t)copy;
    return hipSuccess;
}

/* It takes the graph's nodes, and none of its user objects. */
hipError_t hipGraphExecUpdate(hipGraphExec_t hGraphExec, hipGraph_t hGraph,
                              hipGraphNode_t *hErrorNode_out,
                              hipGraphExecUpdateResult *updateResult_out)
{
    ENTER;
    (void)hErrorNode_out;
    if (updateResult_out)
        *updateResult_out = hipGraphExecUpdateSuccess;
    hipGraph_t copy = (hipGraph_t)hGraphExec;
    for (work *node; (node = copy->nodes); free(node))
        copy->nodes = node->next;
    for (const work *node = hGraph->nodes; node; node = node->next)
        append(&copy->nodes, *node);
    return hipSuccess;
}

hipError_t hipGraphLaunch(hipGraphExec_t graphExec, hipStream_t stream)
{
    ENTER;
    hipGraph_t graph = (hipGraph_t)graphExec;
    for (const work *node = graph->nodes; node; node = node->next)
        enqueue(resolve(stream), *node);
    if (double_version >= 62) {
        graph->references++;
        enqueue(resolve(stream), (work){.kind = REPLAY_END, .replayed = graph});
    }
    return hipSuccess;
}

hipError_t hipGraphDestroy(hipGraph_t graph)
{
    ENTER;
    release_graph(graph);
    return hipSuccess;
}

hipError_t hipGraphExecDestroy(hipGraphExec_t graphExec)
{
    return hipGraphDestroy((hipGraph_t)graphExec);
}

#if HIP_VERSION_MAJOR >= 6

hipError_t hipUserObjectCreate(hipUserObject_t *object_out, void *ptr, hipHostFn_t destroy,
                               unsigned initialRefcount, unsigned flags)
{
    (void)flags;
    *object_out = zeroed(sizeof **object_out);
    **object_out = (struct hipUserObject){(int)initialRefcount, destroy, ptr};
    return hipSuccess;
}

hipError_t hipUserObjectRelease(hipUserObject_t object, unsigned count)
{
    ENTER;
    object->references -= (int)count - 1;
    release_object(object);
    return hipSuccess;
}

hipError_t hipGraphRetainUserObject(hipGraph_t graph, hipUserObject_t object, unsigned count,
                                    unsigned flags)
{
    ENTER;
    if (count != 1)
        violation("a graph can hold only one reference to a user object");
    hold(graph, object);
    if (flags & hipGraphUserObjectMove)
        object->references--;
    return hipSuccess;
}

#endif
